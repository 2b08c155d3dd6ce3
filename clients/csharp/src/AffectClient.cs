using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>
    /// A client of affectd. No call blocks but Dispose, and any thread may make one. Requests are encoded at
    /// once and go out in the order made. It connects when it has something to send, and again whenever a
    /// connection is lost; the daemon applies each command once. With the server <c>local</c>, a call that
    /// returns a task does its work before it returns.
    /// </summary>
    public sealed partial class AffectClient : AffectReader, IDisposable, IAsyncDisposable
    {
        private const int DisposeWaitMs = 5000;
        private readonly object gate;
        private readonly AffectOptions options;
        private readonly Callbacks callbacks;
        private readonly Outbox outbox;
        private readonly ICarrier carrier;

        /// <summary>Does not connect yet.</summary>
        /// <exception cref="AffectException">The server is <c>local</c>, and the native library is missing.</exception>
        public AffectClient(AffectOptions? options = null)
            : base(null)
        {
            var shared = new Shared(this.options = options?.Copy() ?? new AffectOptions());
            (gate, callbacks) = (shared.Gate, shared.Callbacks);
            outbox = new Outbox(shared, (batch, reply) => callbacks.Post(() => Report(batch, reply)));
            carrier = this.options.IsLocal ? new LocalCarrier(shared, outbox) : new Router(shared, outbox);
        }

        /// <summary>A queued event was not applied or, with <c>OutcomeUnknown</c>, may not have been.</summary>
        /// <remarks>Without a handler, a line goes to standard error.</remarks>
        public event Action<Event, Error>? Refused;

        /// <summary>A queued event was applied, but not quite as it was written.</summary>
        /// <remarks>Without a handler, a line goes to standard error.</remarks>
        public event Action<Event, Notice>? Noticed;

        /// <summary>Requests that await their reply, streams aside. A batch of events counts as one.</summary>
        public int Unanswered
        {
            get
            {
                lock (gate)
                    return outbox.Unanswered;
            }
        }

        /// <summary>Whether the daemon, or any node of a cluster, has welcomed this client and is not lost.</summary>
        public bool IsConnected => carrier.IsConnected;

        internal string World => options.World;

        private protected override AffectClient Client => this;

        /// <summary>
        /// Makes one attempt, for a program that would rather fail at once than wait. After <c>Denied</c>,
        /// every call fails until this succeeds.
        /// </summary>
        /// <exception cref="AffectException">No connection was made.</exception>
        public async Task ConnectAsync(CancellationToken cancel = default)
        {
            var outcome = Signal.Source<Error?>();
            lock (gate)
            {
                CheckOpen();
                carrier.Attempt(outcome);
            }
            if (await WaitAsync(outcome, cancel).ConfigureAwait(false) is { } error)
                throw new AffectException(error);
        }

        /// <summary>Queues an event, to travel in a batch. A later failure goes to <see cref="Refused"/>.</summary>
        /// <exception cref="QueueFullException">Nothing was queued.</exception>
        public void Queue(Event happening)
        {
            if (!TryQueue(happening))
                throw new QueueFullException(options.QueueBytes);
        }

        /// <summary>As <see cref="Queue"/>, but false if the queue is full.</summary>
        public bool TryQueue(Event happening)
        {
            lock (gate)
            {
                CheckWelcome();
                if (!outbox.HasOpenBatch) // Else the sender knows of that batch, and will come back for it.
                    carrier.Wake();
                return outbox.TryAdd(happening);
            }
        }

        /// <summary>
        /// Sends any request that is no stream. Its id and ticket are filled in. Cancelling ends the wait,
        /// and the request still takes effect.
        /// </summary>
        /// <exception cref="AffectException">It failed as a whole. Single refusals are inside the reply.</exception>
        public Task<Reply> CallAsync(Request request, CancellationToken cancel = default) =>
            CallAsync(request, bounded: true, cancel);

        /// <summary>Opens any stream, and passes on its replies. It starts over after each reconnect.</summary>
        public AffectFeed Open(Request request, Action<Reply> onReply) => Pending.IsStream(request.KindCase)
            ? Start(request, new RawFeed(onReply))
            : throw new ArgumentException("this request is no stream; use CallAsync", nameof(request));

        /// <summary>Waits until all that is queued by now has been answered, or has failed.</summary>
        public Task FlushAsync(CancellationToken cancel = default)
        {
            var flushed = Signal.Source<bool>();
            void Finish() => flushed.TrySetResult(true);
            // It comes after the refusals' callbacks, unless those need a thread that may be waiting here.
            Flush(options.Context == null ? () => callbacks.Post(Finish) : Finish);
            return WaitAsync(flushed, cancel);
        }

        /// <summary>Waits up to 5 s for the answers that are due, then fails whatever is left.</summary>
        public void Dispose()
        {
            var flushed = Signal.Source<bool>();
            Flush(() => flushed.TrySetResult(true)); // Not FlushAsync, which may wait for the callback that is calling this.
            flushed.Task.Wait(DisposeWaitMs);
            lock (gate)
            {
                outbox.Close();
                carrier.Dispose();
            }
        }

        /// <summary>Flushes, then closes.</summary>
        public async ValueTask DisposeAsync()
        {
            await FlushAsync().ConfigureAwait(false);
            Dispose();
        }

        internal async Task<Reply> CallAsync(Request request, bool bounded, CancellationToken cancel)
        {
            if (Pending.IsStream(request.KindCase))
                throw new ArgumentException("this request is a stream; use Open", nameof(request));
            cancel.ThrowIfCancellationRequested();
            var answer = Signal.Source<Reply>();
            lock (gate)
            {
                CheckWelcome();
                outbox.Add(request, bounded).OnReply = reply => answer.TrySetResult(reply);
                carrier.Hurry();
            }
            var reply = await WaitAsync(answer, cancel).ConfigureAwait(false);
            return reply.Error is { } error ? throw new AffectException(error) : reply;
        }

        private static async Task<T> WaitAsync<T>(TaskCompletionSource<T> source, CancellationToken cancel)
        {
            using (cancel.Register(() => source.TrySetCanceled(cancel)))
                return await source.Task.ConfigureAwait(false);
        }

        private void CheckOpen()
        {
            if (outbox.IsClosed)
                throw new ObjectDisposedException(nameof(AffectClient));
        }

        private void CheckWelcome()
        {
            CheckOpen();
            if (outbox.Denial is { } denial)
                throw new AffectException(denial);
        }

        private void Flush(Action done)
        {
            lock (gate)
            {
                outbox.Flush(done);
                carrier.Hurry();
            }
        }

        private T Start<T>(Request request, T feed) where T : AffectFeed
        {
            lock (gate)
            {
                CheckWelcome();
                var pending = outbox.Add(request);
                pending.OnReply = reply => callbacks.Post(() => feed.Receive(reply));
                pending.OnOutage = () => callbacks.Post(feed.Interrupt);
                feed.Cancel = () => Cancel(pending);
                carrier.Wake();
                return feed;
            }
        }

        private void Cancel(Pending stream)
        {
            lock (gate)
            {
                outbox.Cancel(stream);
                carrier.Wake();
            }
        }

        // Events are decoded again only here, so that those which are applied cost nothing more.
        private void Report(Pending batch, Reply reply)
        {
            var events = Message.Parse<Publish>(batch.Body.Written).Events;
            var refused = Refused ?? ((each, error) => Warn(each, "failed", error.Message));
            var noticed = Noticed ?? ((each, notice) => Warn(each, "has a notice", notice.Message));
            if (reply.Error is { } failure)
                events.ForEach(each => refused(each, failure));
            foreach (var refusal in reply.Published?.Refusals ?? new())
                refused(events[(int)refusal.Event], refusal.Error!);
            foreach (var notice in reply.Published?.Notices ?? new())
                noticed(events[(int)notice.Event], notice);
        }

        // The message may quote a player's name, which may hold control characters.
        private static void Warn(Event happening, string what, string message)
        {
            string safe = string.Concat(message.Select(each => char.IsControl(each) ? '?' : each));
            Console.Error.WriteLine($"Affect: an event ({happening.KindCase}) {what}: {safe}");
        }
    }
}
