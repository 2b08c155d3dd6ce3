using System;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>
    /// Serves the outbox from an engine in this process, on the thread that calls. Until the game first
    /// polls, a timer does what no call waits for.
    /// </summary>
    internal sealed class LocalCarrier : ICarrier
    {
        private static readonly TimeSpan TimerBudget = TimeSpan.FromMilliseconds(1);

        private readonly NativeEngine engine = new();
        private readonly Inbox inbox = new();
        private readonly Writer output = new();
        private readonly Shared shared;
        private readonly Outbox outbox;
        private Timer? timer;
        private TimeSpan timerDue = TimeSpan.MaxValue;

        public LocalCarrier(Shared shared, Outbox outbox)
        {
            (this.shared, this.outbox) = (shared, outbox);
            timer = new Timer(Ring, null, Timeout.Infinite, Timeout.Infinite);
            output.Nested(new Request { Id = Link.HelloId, Hello = new() { Version = 1 } });
            engine.Write(output.Written.Span);
        }

        public bool IsConnected => !engine.IsClosed;

        public void Attempt(TaskCompletionSource<Error?> outcome) => outcome.SetResult(null);

        public void Wake() => SetTimer((int)Outbox.Linger.TotalMilliseconds);

        public void Hurry()
        {
            while (outbox.Unanswered > 0 && Step(budgetUs: 0))
            {
            }
            if (timer != null)
            {
                while (TryReceive()) // The replies of streams, behind the one that was awaited.
                {
                }
                SetTimer(engine.IdleMs);
            }
        }

        /// <summary>True if the budget ran out, or if callbacks must run first.</summary>
        public bool Poll(TimeSpan budget)
        {
            StopTimer();
            return WorkFor(budget);
        }

        /// <summary>Gives the engine all that is queued, for a call that is no request.</summary>
        public NativeEngine CatchUp()
        {
            Hurry();
            while (TrySend()) // Streams, for which nothing hurries.
            {
            }
            Wake();
            return engine;
        }

        public void Dispose()
        {
            StopTimer();
            engine.Dispose();
        }

        // Even a budget of nothing makes one step, so that a slow machine still gets on.
        private bool WorkFor(TimeSpan budget)
        {
            var began = shared.Now;
            for (var left = budget; shared.Callbacks.HasRoom;)
            {
                if (!Step((uint)Math.Clamp(left.TotalMilliseconds * 1000, 1, uint.MaxValue)))
                    return false;
                if ((left = budget - (shared.Now - began)) <= TimeSpan.Zero)
                    break;
            }
            return true;
        }

        // False if there was nothing to do. Replies come first, so that they do not pile up in the engine.
        private bool Step(uint budgetUs) => TryReceive() || TrySend() || TryWork(budgetUs);

        private bool TryReceive()
        {
            if (inbox.Next() is { } reply)
            {
                if (reply.Id == 0) // It could not decode a request, and it takes them in order.
                    reply.Id = outbox.OldestAwaited;
                outbox.Deliver(reply);
                return true;
            }
            int read = engine.Read(inbox.Room().Span);
            inbox.Add(read);
            return read > 0;
        }

        private bool TrySend()
        {
            output.Truncate(0);
            if (!outbox.TrySend(outbox.Lanes.OfNoWorld, output))
                return false;
            engine.Write(output.Written.Span);
            return true;
        }

        private bool TryWork(uint budgetUs)
        {
            if (engine.IdleMs != 0)
                return false;
            engine.Work(budgetUs);
            return true;
        }

        private void Ring(object? state)
        {
            lock (shared.Gate)
            {
                timerDue = TimeSpan.MaxValue;
                if (timer == null || engine.IsClosed) // A finalizer closes it when its domain unloads.
                    return;
                SetTimer(!WorkFor(TimerBudget) ? engine.IdleMs : shared.Callbacks.HasRoom ? 0 : 1);
            }
        }

        // Only ever to sooner. Below 0 is never.
        private void SetTimer(int ms)
        {
            if (timer == null || ms < 0)
                return;
            var due = shared.Now + TimeSpan.FromMilliseconds(ms);
            if (due >= timerDue)
                return;
            timerDue = due;
            timer.Change(ms, Timeout.Infinite);
        }

        private void StopTimer()
        {
            timer?.Dispose();
            timer = null;
        }
    }
}
