using System;
using System.Collections.Generic;
using System.Linq;
using Affect.V1;
using Kind = Affect.V1.Request.KindOneofCase;

namespace Affect
{
    /// <summary>A request from when it is made until its last reply.</summary>
    internal sealed class Pending
    {
        public readonly ulong Id;
        public readonly Kind Kind;
        public readonly string World;
        public readonly string? Route;
        public readonly TimeSpan Made;
        public readonly Writer Body = new(); // The kind's message.

        public Lane Lane = null!;
        public LinkedListNode<Pending> InLane = null!;
        public Action<Reply>? OnReply; // Runs under the client's lock, so it is never the game's code.
        public Action? OnOutage;
        public string Beside = ""; // Of a fork: the world that it copies.
        public Moment? At;
        public bool FollowsUpload; // It has a handle, which only the node of the first piece knows.
        public int Events; // Above 0 in a batch of queued events.
        public ulong Ticket; // 0 until a command is sent.
        public TimeSpan FirstSent;
        public bool IsOver;

        public Pending(ulong id, Kind kind, string world, string? route, TimeSpan made) =>
            (Id, Kind, World, Route, Made) = (id, kind, world, route, made);

        public bool IsCommand =>
            Kind is Kind.Publish or Kind.Apply or Kind.DropWorld or Kind.MoveWorld or Kind.Restore or Kind.Rewind;

        /// <summary>Its world may be new.</summary>
        public bool IsCreator => Kind is Kind.Apply or Kind.Restore or Kind.Upload;

        /// <summary>Whether a node may have to be picked for it.</summary>
        public bool IsPlaced => IsCreator && !FollowsUpload;

        public static bool IsStream(Kind kind) => kind is Kind.Subscribe or Kind.Watch or Kind.Overhear or Kind.Record;

        public static bool IsAfterAll(Kind kind) =>
            kind is Kind.Sync or Kind.Backup or Kind.ListWorlds or Kind.EraseEverywhere;

        /// <summary>The world whose node must get it, if any.</summary>
        public static string? RouteOf(Request request, string world) => request.KindCase switch
        {
            Kind.Status or Kind.CreateToken or Kind.RevokeToken or Kind.ListTokens => null,
            Kind.Locate or Kind.ListNodes or Kind.Drain => null,
            var kind when IsAfterAll(kind) => null,
            _ => string.IsNullOrEmpty(world) ? request.Apply?.Definition?.World ?? "" : world,
        };
    }

    /// <summary>Requests in the order that they must keep.</summary>
    internal sealed class Lane
    {
        public readonly string? World;
        public readonly LinkedList<Pending> Requests = new();
        public readonly Queue<Pending> Ticketed = new(); // From its oldest unanswered command on.

        public Link? Link;
        public ulong PlacedFor; // The id of the request for which it was last located.
        public Link? Asked; // While a Locate is on its way.
        public TimeSpan? LostAt; // Since when nothing has served it.
        public bool IsDue;

        private LinkedListNode<Pending>? unsent;

        public Lane(string? world) => World = world;

        public Pending? Head => unsent?.Value;

        public bool IsBusy => Requests.Count > 0;

        public IEnumerable<Pending> Sent => Requests.TakeWhile(HasSent);

        public bool HasSent(Pending pending) => unsent == null || pending.Id < unsent.Value.Id;

        public void Add(Pending pending)
        {
            (pending.Lane, pending.InLane) = (this, Requests.AddLast(pending));
            unsent ??= Requests.Last;
            if (pending.Ticket != 0)
                Ticketed.Enqueue(pending);
        }

        public void PassHead() => unsent = unsent?.Next;

        public void Remove(Pending pending)
        {
            if (unsent == pending.InLane)
                PassHead();
            Requests.Remove(pending.InLane);
            while (Ticketed.TryPeek(out var oldest) && oldest.IsOver)
                Ticketed.Dequeue();
        }

        /// <summary>What had been sent is to be sent again.</summary>
        public void Rewind()
        {
            foreach (var pending in Sent)
                pending.OnOutage?.Invoke();
            unsent = Requests.First;
        }
    }

    /// <summary>
    /// In a cluster each world has a lane, and the requests that need no world share one more. A single
    /// daemon gets everything through that one.
    /// </summary>
    internal sealed class Lanes
    {
        private const int Kept = 16384; // Idle lanes past this are dropped, as games keep making instances.

        private Dictionary<string, Lane> byWorld = new();
        private int sweepAt = Kept;

        public Lanes(bool clustered) => IsClustered = clustered;

        public bool IsClustered { get; }

        public Lane OfNoWorld { get; } = new(null);

        /// <summary>Those that may have something to do.</summary>
        public Queue<Lane> Due { get; } = new();

        public List<Lane> Where(Func<Lane, bool> which) => byWorld.Values.Prepend(OfNoWorld).Where(which).ToList();

        public void Add(Pending pending)
        {
            var lane = IsClustered && pending.Route is { } world
                ? byWorld.GetValueOrDefault(world) ?? Open(world)
                : OfNoWorld;
            lane.Add(pending);
            MakeDue(lane);
        }

        public void MakeDue(Lane lane)
        {
            if (!lane.IsDue)
                Due.Enqueue(lane);
            lane.IsDue = true;
        }

        private Lane Open(string world)
        {
            if (byWorld.Count >= sweepAt)
            {
                byWorld = new(byWorld.Where(each => each.Value.IsBusy));
                sweepAt = Math.Max(Kept, 2 * byWorld.Count);
            }
            return byWorld[world] = new Lane(world);
        }
    }
}
