using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>A stream that outlasts reconnects and rewinds. It changes only where callbacks run. Dispose ends it.</summary>
    public abstract class AffectFeed : IDisposable
    {
        private readonly TaskCompletionSource<bool> ready = Signal.Source<bool>();
        private readonly TaskCompletionSource<Error?> ended = Signal.Source<Error?>();
        private volatile bool live;

        /// <summary>Completes when the first snapshot is whole. Throws if the stream ends before that.</summary>
        public Task Ready => ready.Task;

        /// <summary>Completes with the error that ended the stream, or with null after Dispose.</summary>
        public Task<Error?> Ended => ended.Task;

        /// <summary>False while its values are only the last known ones.</summary>
        public bool IsLive => live && !Ended.IsCompleted;

        internal Action? Cancel { get; set; }

        /// <summary>Ends the stream. No callback starts after this, if it is called where they run.</summary>
        public void Dispose()
        {
            ended.TrySetResult(null);
            ready.TrySetCanceled();
            Cancel?.Invoke();
            GC.SuppressFinalize(this);
        }

        internal void Receive(Reply reply)
        {
            if (reply.Error is { } error)
            {
                ended.TrySetResult(error);
                ready.TrySetException(new AffectException(error));
            }
            else if (!Ended.IsCompleted)
            {
                Take(reply);
            }
        }

        internal virtual void Interrupt() => live = false;

        private protected abstract void Take(Reply reply);

        private protected void GoLive()
        {
            live = true;
            ready.TrySetResult(true);
        }
    }

    /// <summary>The latest state of some characters.</summary>
    public sealed class Subscription : AffectFeed
    {
        private readonly ConcurrentDictionary<string, CharacterState> characters = new();
        private readonly ConcurrentDictionary<(string Who, string Toward), Pair> pairs = new();
        private readonly HashSet<string> inSnapshot = new();
        private readonly HashSet<(string Who, string Toward)> pairsInSnapshot = new();
        private readonly Action<Update>? onUpdate;

        internal Subscription(Action<Update>? onUpdate) => this.onUpdate = onUpdate;

        /// <summary>By name, and kept through an outage. Any thread may read it.</summary>
        public IReadOnlyDictionary<string, CharacterState> Characters => characters;

        /// <summary>With <c>TowardEach</c> or <c>TowardAnyone</c>: where a name is not as a stranger to a character.</summary>
        public IReadOnlyDictionary<(string Who, string Toward), Pair> Pairs => pairs;

        /// <summary>An output that the subscription asked for: its pair's, or else the character's own. Null if there is none.</summary>
        public Value? Output(string name, string who, string toward = "")
        {
            var outputs = pairs.TryGetValue((who, toward), out var pair) ? pair.Outputs
                : characters.TryGetValue(who, out var state) ? state.Outputs : null;
            return outputs?.FirstOrDefault(output => output.Name == name)?.Value;
        }

        internal override void Interrupt()
        {
            base.Interrupt();
            inSnapshot.Clear();
            pairsInSnapshot.Clear();
        }

        private void TakePairs(Update update)
        {
            if (update.Gone.Count > 0)
            {
                var gone = new HashSet<string>(update.Gone);
                foreach (var key in pairs.Keys.Where(key => gone.Contains(key.Who)))
                    pairs.TryRemove(key, out _);
            }
            foreach (var pair in update.Pairs)
            {
                if (pair.Gone)
                    pairs.TryRemove((pair.Who, pair.Toward), out _);
                else
                    pairs[(pair.Who, pair.Toward)] = pair;
                if (!IsLive)
                    pairsInSnapshot.Add((pair.Who, pair.Toward));
            }
            if (!update.SnapshotEnd)
                return;
            foreach (var key in pairs.Keys.Except(pairsInSnapshot))
            {
                pairs.TryRemove(key, out _);
                update.Pairs.Add(new() { Who = key.Who, Toward = key.Toward, Gone = true });
            }
            pairsInSnapshot.Clear();
        }

        private protected override void Take(Reply reply)
        {
            var update = reply.Update!;
            if (update.StartsOver)
                Interrupt();
            foreach (string name in update.Gone)
                characters.TryRemove(name, out _);
            foreach (var state in update.Characters)
                characters[state.Name] = state;
            TakePairs(update);
            if (!IsLive)
                inSnapshot.UnionWith(update.Characters.Select(state => state.Name));
            if (update.SnapshotEnd)
            {
                // Those who went before it started over.
                foreach (string name in characters.Keys.Except(inSnapshot))
                {
                    characters.TryRemove(name, out _);
                    update.Gone.Add(name);
                }
                inSnapshot.Clear();
                GoLive();
            }
            onUpdate?.Invoke(update);
        }
    }

    /// <summary>The latest truth of an expression, or its word.</summary>
    public sealed class Watcher : AffectFeed
    {
        private readonly Action<Fired>? onFired;
        private volatile ConcurrentDictionary<(string Who, string Toward), string> truths = new();
        private ConcurrentDictionary<(string Who, string Toward), string> arriving = new();

        internal Watcher(Action<Fired>? onFired) => this.onFired = onFired;

        /// <summary>Whether it is true, for anyone at all if it uses <c>self</c>. Kept through an outage.</summary>
        public bool IsTrue => !truths.IsEmpty;

        /// <summary>Each <c>self</c> and <c>other</c> for which it is true.</summary>
        public IEnumerable<(string Who, string Toward)> TrueFor => truths.Keys.Where(pair => pair.Who.Length > 0);

        /// <summary>The word for that <c>self</c> and <c>other</c>, if the expression gives one.
        /// Where <c>other</c> is anyone, it is null for those who have a stranger's word.</summary>
        public string? Word(string who = "", string toward = "") =>
            truths.TryGetValue((who, toward), out string? word) && word.Length > 0 ? word : null;

        internal override void Interrupt()
        {
            base.Interrupt();
            arriving = new();
        }

        private protected override void Take(Reply reply)
        {
            var fired = reply.Fired!;
            if (fired.StartsOver)
                Interrupt();
            // For a watch that uses self, the end of the start only sums up those before it.
            bool endsStart = fired.Initial && fired.Who.Length == 0;
            if (!fired.Truth)
                arriving.TryRemove((fired.Who, fired.Toward), out _);
            else if (!endsStart || arriving.IsEmpty)
                arriving[(fired.Who, fired.Toward)] = fired.Word;
            if (endsStart)
            {
                truths = arriving;
                GoLive();
            }
            onFired?.Invoke(fired);
        }
    }

    internal sealed class RawFeed : AffectFeed
    {
        private readonly Action<Reply> onReply;

        public RawFeed(Action<Reply> onReply) => this.onReply = onReply;

        private protected override void Take(Reply reply)
        {
            GoLive();
            onReply(reply);
        }
    }
}
