using System.Diagnostics;
using Affect.V1;
using Kind = Affect.V1.Request.KindOneofCase;

namespace Affect;

/// <summary>A request from when it is made until its last reply.</summary>
internal sealed class Pending(ulong id, Kind kind, string world, TimeSpan made)
{
    public readonly ulong Id = id;
    public readonly Kind Kind = kind;
    public readonly string World = world;
    public readonly TimeSpan Made = made;
    public readonly Writer Body = new(); // The kind's message.

    public Action<Reply>? OnReply; // Runs under the client's lock, so it is never the game's code.
    public Action? OnOutage;
    public int Events; // Above 0 in a batch of queued events.
    public ulong Ticket; // 0 until a command is sent.
    public TimeSpan FirstSent;

    public bool IsCommand => Kind is Kind.Publish or Kind.Apply or Kind.DropWorld;

    public static bool IsStream(Kind kind) => kind is Kind.Subscribe or Kind.Watch or Kind.Record;
}

/// <summary>The unanswered requests in order, with their tickets. The client's lock guards it.</summary>
internal sealed class Outbox(AffectOptions options, Action<Pending, Reply> onBatchFailure)
{
    public const ulong HelloId = 1;
    public static readonly TimeSpan Linger = TimeSpan.FromMilliseconds(2);
    private const int BatchBytes = 512 << 10;
    private const int OverheadBytes = 256; // About what a Pending takes.

    private readonly Stopwatch clock = Stopwatch.StartNew();
    private readonly LinkedList<Pending> requests = new();
    private readonly Dictionary<ulong, LinkedListNode<Pending>> byId = new();
    private readonly Queue<Pending> ticketed = new(); // The first is the lowest unanswered.
    private readonly Queue<ulong> awaited = new(); // The same for the ids of all but streams.
    private readonly Queue<(ulong LastId, Action Done)> flushes = new();
    private readonly Writer scratch = new();
    private LinkedListNode<Pending>? unsent;
    private Pending? batch; // It still takes events.
    private ulong lastId = HelloId, lastTicket;
    private long bytes;

    public TimeSpan Now => clock.Elapsed;

    public bool IsEmpty => requests.Count == 0;

    public bool HasOpenBatch => batch != null;

    public int Unanswered { get; private set; }

    public Pending Add(Request request)
    {
        if (request.KindHeld is not Message body || request.KindCase is Kind.Hello or Kind.Part)
            throw new ArgumentException("give the request a kind; Hello and Part are the client's own");
        var encoded = new Writer();
        body.Write(encoded);
        if (request.KindCase != Kind.Cancel && !HasRoom(encoded.Length))
            throw new QueueFullException(options.QueueBytes);
        var pending = Append(request.KindCase, request.World);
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
        if (batch == null || batch.Events == Limits.BatchEvents || batch.Body.Length + scratch.Length > BatchBytes)
            batch = Append(Kind.Publish, "");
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
        if (!byId.ContainsKey(stream.Id))
            return;
        if (unsent == null || stream.Id < unsent.Value.Id)
            Add(new Request { World = stream.World, Cancel = new() { Id = stream.Id } });
        Remove(stream);
    }

    /// <summary>Frames the next request, if it may go now.</summary>
    public bool TrySend(Writer output)
    {
        if (unsent?.Value is not { } next || MustWait(next))
            return false;
        unsent = unsent.Next;
        if (batch == next)
            batch = null;
        int start = output.Length;
        new Request { Id = next.Id, World = next.World, Ticket = next.IsCommand ? TicketFor(next) : null }
            .Write(output);
        output.Varint(Writer.Delimited((int)next.Kind));
        output.Bytes(next.Body.Written.Span);
        Link.EndFrame(output, start);
        return true;
    }

    public void Deliver(Reply reply)
    {
        if (!byId.TryGetValue(reply.Id, out var node))
            return; // A stream that was cancelled.
        var pending = node.Value;
        if (reply.Error != null || !Pending.IsStream(pending.Kind))
            Remove(pending);
        if (pending.Events > 0 && reply.Published?.Refusals.Count != 0)
            onBatchFailure(pending, reply);
        pending.OnReply?.Invoke(reply);
        Settle();
    }

    /// <summary>After a lost connection, everything is to be sent again.</summary>
    public void Rewind()
    {
        unsent = requests.First;
        foreach (var pending in requests)
            pending.OnOutage?.Invoke();
    }

    public void Fail(Error error, Func<Pending, bool> which)
    {
        var unknown = new Error
        {
            Code = Code.OutcomeUnknown,
            Message = $"{error.Message}; it may or may not have been applied",
        };
        batch = null; // Later events get their own time to wait.
        foreach (var pending in requests.Where(which).ToList())
            Deliver(new Reply { Id = pending.Id, Error = pending.Ticket == 0 ? error : unknown });
    }

    // While an earlier command is unanswered, an open batch lingers to grow. A command that must wait
    // for a ticket holds up the reads behind it, which are to see it.
    private bool MustWait(Pending next) =>
        next.IsCommand && next.Ticket == 0 && ticketed.Count > 0 &&
        ((next == batch && Now - next.Made < Linger) || ticketed.Count >= Limits.UnansweredCommands);

    private Ticket TicketFor(Pending command)
    {
        ulong age = 0;
        if (command.Ticket != 0)
        {
            age = (ulong)Math.Max((Now - command.FirstSent).TotalMilliseconds, 1);
        }
        else
        {
            (command.Ticket, command.FirstSent) = (++lastTicket, Now);
            ticketed.Enqueue(command);
        }
        return new Ticket { Number = command.Ticket, AnsweredBelow = ticketed.Peek().Ticket, AgeMs = age };
    }

    // A request larger than the whole queue is taken when it would be alone there.
    private bool HasRoom(int size) => size <= Limits.BodyBytes
        ? Unanswered == 0 || bytes + size <= options.QueueBytes
        : throw new AffectException(
            Code.Limit, $"a request of {size} bytes is over the limit of {Limits.BodyBytes}; split it into several");

    private Pending Append(Kind kind, string world)
    {
        var pending = new Pending(++lastId, kind, string.IsNullOrEmpty(world) ? options.World : world, Now);
        byId[pending.Id] = requests.AddLast(pending);
        unsent ??= requests.Last;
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
        byId.Remove(pending.Id, out var node);
        if (unsent == node)
            unsent = node.Next;
        requests.Remove(node);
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
