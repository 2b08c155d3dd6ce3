using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>
    /// Gets each lane's requests to the node that serves it, tries again, and gives up. It follows "In a
    /// cluster" of protocol.md. All but <see cref="RunAsync"/> is called under the lock.
    /// </summary>
    internal sealed class Router : ICarrier
    {
        private const double RestMsMin = 20, RestMsMax = 1000, RestAmongOthersMsMax = 250;

        private readonly Shared shared;
        private readonly Outbox outbox;
        private readonly Links links;
        private readonly Dictionary<ulong, (Lane Lane, Pending Head)> locates = new(); // By id.
        private readonly HashSet<Lane> resting = new();
        private readonly List<TaskCompletionSource<Error?>> attempts = new();
        private readonly Random random = new();
        private Task? alarm; // Wakes all the resting lanes.

        public Router(Shared shared, Outbox outbox)
        {
            (this.shared, this.outbox, links) = (shared, outbox, new Links(shared, this));
            _ = Task.Run(RunAsync);
        }

        public bool IsConnected => links.Home != null;

        /// <summary>Until the outbox is closed.</summary>
        public async Task RunAsync()
        {
            for (List<Link> claimed = new(); !outbox.IsClosed; claimed.Clear())
            {
                bool lingering;
                lock (shared.Gate)
                {
                    outbox.IsLingering = false;
                    Pump();
                    lingering = outbox.IsLingering;
                    foreach (var link in links.All)
                        if (link.ClaimOutput())
                            claimed.Add(link);
                }
                foreach (var link in claimed)
                    _ = link.WriteAsync();
                await shared.Work.WaitAsync(lingering ? Task.Delay(Outbox.Linger) : null).ConfigureAwait(false);
            }
        }

        public void Attempt(TaskCompletionSource<Error?> outcome)
        {
            attempts.Add(outcome);
            if (IsConnected)
                SettleAttempts(null);
            else
                links.Search();
        }

        public void Wake() => shared.Work.Set();

        public void Hurry() => Wake();

        public void Dispose()
        {
            links.Close();
            SettleAttempts(Outbox.Closed);
            shared.Work.Set();
        }

        public void OnLinkUp(Link link)
        {
            outbox.Denial = null;
            if (links.IsClustered != outbox.Lanes.IsClustered)
            {
                locates.Clear();
                resting.Clear();
                outbox.Regroup(links.IsClustered);
            }
            if (!links.IsClustered)
                outbox.Lanes.Where(_ => true).ForEach(lane => lane.LostAt = null);
            Rouse(resting.Where(lane => lane.Link == link || lane.World == null).ToList());
            SettleAttempts(null);
        }

        public void OnReply(Reply reply)
        {
            if (locates.Remove(reply.Id, out var locate))
                Place(locate.Lane, locate.Head, reply);
            else
                outbox.Deliver(reply);
            if (outbox.Lanes.Due.Count > 0) // Some may have waited for this answer.
                shared.Work.Set();
        }

        /// <summary>It has ended, or could not be made.</summary>
        public void OnLinkDown(Link link, Error error)
        {
            foreach (var (id, _) in locates.Where(each => each.Value.Lane.Asked == link).ToList())
                locates.Remove(id);
            var lanes = outbox.Lanes.Where(lane => lane.Link == link || lane.Asked == link);
            SetBack(lanes, error, link.IsGreeted ? shared.Now : link.DialledAt);
        }

        /// <summary>Every address has been tried, or the token is refused.</summary>
        public void OnNoLink(Error error, TimeSpan since)
        {
            bool denied = error.Code == Code.Denied;
            if (denied)
            {
                outbox.Denial = error;
                locates.Clear();
            }
            SettleAttempts(error);
            SetBack(outbox.Lanes.Where(lane => denied || lane.Link == null), error, since);
        }

        private void SettleAttempts(Error? error)
        {
            attempts.ForEach(outcome => outcome.TrySetResult(error));
            attempts.Clear();
        }

        // Those that got their turn go to the back, so that no lane keeps a link to itself.
        private void Pump()
        {
            var lanes = outbox.Lanes;
            List<Lane>? served = null;
            for (int left = lanes.Due.Count; left > 0; left--)
            {
                var lane = lanes.Due.Dequeue();
                var head = lane.Head;
                lane.IsDue = false;
                if (!Advance(lane))
                    continue;
                if (lane.Head == head)
                    lanes.MakeDue(lane);
                else
                    (served ??= new()).Add(lane);
            }
            served?.ForEach(lanes.MakeDue);
        }

        // True if it is still due.
        private bool Advance(Lane lane)
        {
            if (lane.Head is not { } head || lane.Asked != null || resting.Contains(lane))
                return false;
            if (lane.World == null)
                lane.Link ??= links.Home;
            else if (head.IsPlaced && head.Id != lane.PlacedFor && !lane.Sent.Any())
                lane.Link = null; // The world may be new, and then its node is yet to be picked.
            if (lane.Link is { } link)
                for (bool more = true; more && link.HasRoom;)
                    more = outbox.TrySend(lane, link.Output);
            else if (links.Home is not { } home)
                links.Search();
            else if (home.HasRoom)
                Locate(lane, head, home);
            return lane.Head != null;
        }

        private void Locate(Lane lane, Pending head, Link link)
        {
            var locate = new Locate { Create = head.IsCreator, Beside = head.Beside };
            var request = new Request { Id = outbox.NextId(), World = lane.World!, Locate = locate };
            (locates[request.Id], lane.Asked) = ((lane, head), link);
            link.Output.Nested(request);
        }

        private void Place(Lane lane, Pending head, Reply reply)
        {
            lane.Asked = null;
            if (reply.Place is { Address: { Length: > 0 } } place)
            {
                (lane.Link, lane.PlacedFor) = (links.To(place.Address), head.Id);
                if (lane.Link.IsGreeted)
                    Rouse(new() { lane });
                else
                    Rest(lane, RestAmongOthersMsMax);
            }
            else if (reply.Error is { Code: not Code.Unavailable } refusal)
            {
                outbox.Fail(new() { head }, refusal);
                Rouse(new() { lane });
            }
            else
            {
                string message = reply.Error?.Message ?? $"the world \"{lane.World}\" is changing nodes";
                SetBack(new() { lane }, new Error { Code = Code.Unavailable, Message = message }, shared.Now);
            }
        }

        // A request is given up only here, just after an attempt has failed.
        private void SetBack(List<Lane> lanes, Error error, TimeSpan since)
        {
            TimeSpan now = shared.Now, giveUp = shared.Options.GiveUp;
            bool IsOverdue(TimeSpan from) =>
                error.Code != Code.Unavailable || (giveUp != Timeout.InfiniteTimeSpan && now - from >= giveUp);
            double longestMs = links.HasOthers ? RestAmongOthersMsMax : RestMsMax;
            foreach (var lane in lanes)
            {
                lane.Link = lane.Asked = null;
                if (!lane.IsBusy)
                    continue;
                var lostAt = lane.LostAt ??= since;
                // It waits as long as the outage has lasted, which doubles the wait each time.
                Rest(lane, Math.Clamp((now - lostAt).TotalMilliseconds, RestMsMin, longestMs));
                lane.Rewind();
                if (IsOverdue(lostAt))
                    outbox.Fail(lane.Requests.Where(pending => IsOverdue(pending.Made)).ToList(), error);
            }
        }

        // Jitter keeps a fleet of servers from returning all at once.
        private void Rest(Lane lane, double ms)
        {
            resting.Add(lane);
            if (alarm != null)
                return;
            alarm = Task.Delay((int)(ms * (1 - (random.NextDouble() / 4))));
            _ = alarm.ContinueWith(Ring, TaskScheduler.Default);
        }

        private void Ring(Task rung)
        {
            lock (shared.Gate)
            {
                if (rung != alarm)
                    return;
                foreach (var lane in resting)
                    lane.Link = null; // Its node has not greeted yet, and may have lost the world meanwhile.
                Rouse(resting.ToList());
            }
        }

        private void Rouse(List<Lane> lanes)
        {
            resting.ExceptWith(lanes);
            lanes.ForEach(outbox.Lanes.MakeDue);
            if (resting.Count == 0)
                alarm = null;
            shared.Work.Set();
        }
    }
}
