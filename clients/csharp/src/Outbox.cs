using System;
using System.Collections.Generic;
using System.Linq;
using Affect.V1;
using Kind = Affect.V1.Request.KindOneofCase;

namespace Affect
{
    /// <summary>The unanswered requests in order, with their tickets. The client's lock guards it.</summary>
    internal sealed class Outbox
    {
        public static readonly TimeSpan Linger = TimeSpan.FromMilliseconds(2);
        private const int BatchBytes = 512 << 10;
        private const int LocalBatchEvents = 64; // A poll cannot stop while a batch is being decoded.
        private const int OverheadBytes = 256; // About what a Pending takes.

        private readonly Shared shared;
        private readonly AffectOptions options;
        private readonly Action<Pending, Reply> onBatchFailure;
        private readonly Dictionary<ulong, Pending> byId = new();
        private readonly Queue<(ulong Id, ulong Ticket)> ticketed = new(); // The first is the lowest unanswered.
        private readonly Queue<ulong> awaited = new(); // The same for the ids of all but streams.
        private readonly Queue<(ulong LastId, Action Done)> flushes = new();
        private readonly Writer scratch = new();
        private Pending? batch; // It still takes events.
        private ulong lastId = Link.HelloId, lastTicket;
        private long bytes;

        public Outbox(Shared shared, Action<Pending, Reply> onBatchFailure) =>
            (this.shared, options, this.onBatchFailure) = (shared, shared.Options, onBatchFailure);

        public static Error Closed => new() { Code = Code.Unavailable, Message = "the client was closed" };

        public Lanes Lanes { get; private set; } = new(clustered: false);

        public bool IsClosed { get; private set; }

        /// <summary>Why the token was refused, until a connection is made.</summary>
        public Error? Denial { get; set; }

        /// <summary>Set when the open batch is held back to grow.</summary>
        public bool IsLingering { get; set; }

        public bool HasOpenBatch => batch != null;

        public int Unanswered { get; private set; }

        /// <summary>Its id, streams aside, or 0.</summary>
        public ulong OldestAwaited => awaited.FirstOrDefault();

        public ulong NextId() => ++lastId;

        public Pending Add(Request request, bool bounded = true)
        {
            if (request.KindHeld is not Message body || request.KindCase is Kind.Hello or Kind.Part)
                throw new ArgumentException("give the request a kind; Hello and Part are the client's own");
            var encoded = new Writer();
            body.Write(encoded);
            if (!HasRoom(encoded.Length) && bounded)
                throw new QueueFullException(options.QueueBytes);
            string world = string.IsNullOrEmpty(request.World) ? options.World : request.World;
            var pending = Append(request.KindCase, world, Pending.RouteOf(request, world));
            pending.At = request.At is { } at ? Message.Parse<Moment>(at.ToBytes()) : null; // The caller may change its own.
            pending.FollowsUpload = request.Upload?.Handle is { Length: > 0 } || request.Restore?.Handle != null;
            if (request.Apply is { WithState: true } fork)
                pending.Beside = fork.From;
            Extend(pending, encoded);
            return pending;
        }

        public bool TryAdd(Event @event)
        {
            scratch.Truncate(0);
            scratch.Varint(Writer.Delimited(1)); // Publish.events.
            scratch.Nested(@event);
            if (!HasRoom(scratch.Length))
                return false;
            int eventsMax = options.IsLocal ? LocalBatchEvents : Limits.BatchEvents;
            if (batch == null || batch.Events == eventsMax || batch.Body.Length + scratch.Length > BatchBytes)
                batch = Append(Kind.Publish, options.World, options.World);
            Extend(batch, scratch);
            batch.Events++;
            return true;
        }

        /// <summary>Calls back once all that is queued now has its answer.</summary>
        public void Flush(Action done)
        {
            batch = null;
            flushes.Enqueue((lastId, done));
            Settle();
        }

        public void Cancel(Pending stream)
        {
            if (stream.IsOver)
                return;
            if (stream.Lane.HasSent(stream))
            {
                scratch.Truncate(0);
                new Cancel { Id = stream.Id }.Write(scratch);
                Extend(Append(Kind.Cancel, "", stream.Route), scratch);
            }
            Remove(stream);
        }

        /// <summary>For when the daemon turns out to be a cluster's node, or no longer one.</summary>
        public void Regroup(bool clustered)
        {
            Lanes.Where(_ => true).ForEach(lane => lane.Rewind());
            Lanes = new(clustered);
            InOrder().ForEach(Lanes.Add);
        }

        /// <summary>Frames the lane's next request, if it may go now.</summary>
        public bool TrySend(Lane lane, Writer output)
        {
            if (lane.Head is not { } next || MustWait(next))
                return false;
            lane.PassHead();
            if (batch == next)
                batch = null;
            int start = output.Length;
            var ticket = next.IsCommand && !options.IsLocal ? TicketFor(next) : null; // Nothing local is sent twice.
            new Request { Id = next.Id, World = next.World, Ticket = ticket, At = next.At }.Write(output);
            output.Varint(Writer.Delimited((int)next.Kind));
            output.Bytes(next.Body.Written.Span);
            Channel.EndFrame(output, start);
            return true;
        }

        public void Deliver(Reply reply)
        {
            if (!byId.TryGetValue(reply.Id, out var pending))
                return; // A stream that was cancelled.
            pending.Lane.LostAt = null;
            Answer(pending, reply);
        }

        public void Fail(List<Pending> failed, Error error)
        {
            var unknown = new Error
            {
                Code = Code.OutcomeUnknown,
                Message = $"{error.Message}; it may or may not have been applied",
            };
            batch = null; // Later events get their own time to wait.
            foreach (var pending in failed.Where(pending => !pending.IsOver))
                Answer(pending, new Reply { Id = pending.Id, Error = pending.Ticket == 0 ? error : unknown });
        }

        public void Close()
        {
            IsClosed = true;
            Fail(InOrder(), Closed);
        }

        private List<Pending> InOrder() => byId.Values.OrderBy(pending => pending.Id).ToList();

        private void Answer(Pending pending, Reply reply)
        {
            if (reply.Error != null || !Pending.IsStream(pending.Kind))
                Remove(pending);
            if (pending.Events > 0 && reply.Published is not { Refusals: { Count: 0 }, Notices: { Count: 0 } })
                onBatchFailure(pending, reply);
            pending.OnReply?.Invoke(reply);
            Settle();
        }

        // A request that must wait holds up those behind it, which are to see it.
        private bool MustWait(Pending next)
        {
            if (Lanes.IsClustered && Pending.IsAfterAll(next.Kind))
                return awaited.Peek() != next.Id;
            if (Lanes.IsClustered && next.IsPlaced && next.Lane.Sent.Any(sent => !Pending.IsStream(sent.Kind)))
                return true; // It may have to be located anew, as after a drop.
            if (!next.IsCommand || next.Ticket != 0 || next.Lane.Ticketed.Count == 0)
                return false;
            // While an earlier command is unanswered, an open batch lingers to grow.
            bool lingers = next == batch && shared.Now - next.Made < Linger;
            IsLingering |= lingers;
            return lingers || next.Lane.Ticketed.Count >= Limits.UnansweredCommands;
        }

        private Ticket TicketFor(Pending command)
        {
            ulong age = 0;
            if (command.Ticket != 0)
            {
                age = (ulong)Math.Max((shared.Now - command.FirstSent).TotalMilliseconds, 1);
            }
            else
            {
                (command.Ticket, command.FirstSent) = (++lastTicket, shared.Now);
                ticketed.Enqueue((command.Id, command.Ticket));
                command.Lane.Ticketed.Enqueue(command);
            }
            return new Ticket { Number = command.Ticket, AnsweredBelow = ticketed.Peek().Ticket, AgeMs = age };
        }

        // A request larger than the whole queue is taken when it would be alone there.
        private bool HasRoom(int size) => size <= Limits.BodyBytes
            ? Unanswered == 0 || bytes + size <= options.QueueBytes
            : throw new AffectException(
                Code.Limit, $"a request of {size} bytes is over the limit of {Limits.BodyBytes}; split it into several");

        private Pending Append(Kind kind, string world, string? route)
        {
            var pending = new Pending(NextId(), kind, world, route, shared.Now);
            Lanes.Add(byId[pending.Id] = pending);
            batch = null;
            bytes += OverheadBytes;
            if (!Pending.IsStream(kind))
            {
                Unanswered++;
                awaited.Enqueue(pending.Id);
            }
            return pending;
        }

        private void Extend(Pending pending, Writer encoded)
        {
            pending.Body.Raw(encoded.Written.Span);
            bytes += encoded.Length;
        }

        private void Remove(Pending pending)
        {
            byId.Remove(pending.Id);
            pending.IsOver = true;
            pending.Lane.Remove(pending);
            bytes -= OverheadBytes + pending.Body.Length;
            if (!Pending.IsStream(pending.Kind))
                Unanswered--;
        }

        private void Settle()
        {
            while (ticketed.Count > 0 && !byId.ContainsKey(ticketed.Peek().Id))
                ticketed.Dequeue();
            while (awaited.Count > 0 && !byId.ContainsKey(awaited.Peek()))
                awaited.Dequeue();
            while (flushes.Count > 0 && (awaited.Count == 0 || awaited.Peek() > flushes.Peek().LastId))
                flushes.Dequeue().Done();
        }
    }
}
