using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

namespace Affect
{
    /// <summary>For a game loop that has no context of its own: call <see cref="Run"/> each frame.</summary>
    public sealed class FrameContext : SynchronizationContext
    {
        private readonly ConcurrentQueue<(SendOrPostCallback Callback, object? State)> posted = new();

        /// <inheritdoc/>
        public override void Post(SendOrPostCallback d, object? state) => posted.Enqueue((d, state));

        /// <summary>Runs the callbacks that are due on this thread, and waits for nothing.</summary>
        public void Run()
        {
            for (int left = posted.Count; left > 0 && posted.TryDequeue(out var next); left--)
                next.Callback(next.State);
        }
    }

    /// <summary>Runs the game's callbacks in order, one at a time, and never under the client's lock.</summary>
    internal sealed class Callbacks
    {
        private const int BacklogMax = 1024;
        private readonly SynchronizationContext context;
        private readonly ConcurrentQueue<Action> due = new();
        private TaskCompletionSource<bool>? ran; // Each link may be waiting for it.
        private int backlog;

        public Callbacks(SynchronizationContext? context) => this.context = context ?? new SynchronizationContext();

        public bool HasRoom => Volatile.Read(ref backlog) < BacklogMax;

        public void Post(Action callback)
        {
            due.Enqueue(callback);
            if (Interlocked.Increment(ref backlog) == 1)
                context.Post(Run, null);
        }

        /// <summary>While the client waits here it reads nothing, so the daemon merges updates for it.</summary>
        public async ValueTask RoomAsync(Task stop)
        {
            while (!HasRoom && !stop.IsCompleted)
            {
                var fresh = Signal.Source<bool>();
                var next = Interlocked.CompareExchange(ref ran, fresh, null) ?? fresh;
                if (!HasRoom)
                    await Task.WhenAny(next.Task, stop).ConfigureAwait(false);
            }
        }

        // Only those that are due already, so that a flood cannot hold up a frame. A callback's
        // exception goes to the context, and the rest run next time.
        private void Run(object? state)
        {
            int count = Volatile.Read(ref backlog), started = 0;
            try
            {
                while (started < count && due.TryDequeue(out var callback))
                {
                    started++;
                    callback();
                }
            }
            finally
            {
                if (Interlocked.Add(ref backlog, -started) > 0)
                    context.Post(Run, null);
                Interlocked.Exchange(ref ran, null)?.SetResult(true);
            }
        }
    }

    /// <summary>Wakes one waiter. A signal that nobody awaits is kept for the next.</summary>
    internal sealed class Signal
    {
        private TaskCompletionSource<bool> source = Source<bool>();

        /// <summary>One whose awaiters never run on the thread that completes it.</summary>
        public static TaskCompletionSource<T> Source<T>() =>
            new(TaskCreationOptions.RunContinuationsAsynchronously);

        public void Set() => Volatile.Read(ref source).TrySetResult(true);

        /// <summary>Check the condition after this, not only before.</summary>
        public async Task WaitAsync(Task? orElse = null)
        {
            await (orElse == null ? (Task)source.Task : Task.WhenAny(source.Task, orElse)).ConfigureAwait(false);
            if (source.Task.IsCompleted)
                Interlocked.Exchange(ref source, Source<bool>());
        }
    }
}
