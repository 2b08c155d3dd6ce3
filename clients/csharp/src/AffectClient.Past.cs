using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    // The world's saves and its history.
    public sealed partial class AffectClient
    {
        /// <summary>The world as it was: its answers, saves and forks are as of that moment.</summary>
        public AffectReader At(Moment moment) => new PastReader(this, moment);

        /// <summary>
        /// Makes <paramref name="world"/> from a save; else the client's world, else the one that was saved.
        /// Await it before you go on, since later calls can overtake a save of over 4 MiB.
        /// </summary>
        public Task<Restored> RestoreAsync(
            ReadOnlyMemory<byte> save, string world = "", bool replace = false, CancellationToken cancel = default) =>
            new Steps(this, cancel).RestoreAsync(save, string.IsNullOrEmpty(world) ? World : world, replace);

        /// <summary>Takes the world back.</summary>
        public Task<Restored> RewindAsync(Moment to, bool dryRun = false, CancellationToken cancel = default) =>
            SendRewindAsync(new() { To = to, DryRun = dryRun }, cancel);

        /// <summary>Takes it to just before the last rewind, or the last restore that replaced it.</summary>
        public Task<Restored> UndoRewindAsync(bool dryRun = false, CancellationToken cancel = default) =>
            SendRewindAsync(new() { Undo = true, DryRun = dryRun }, cancel);

        /// <summary>What befell a character, or what a player did, however many requests that takes.</summary>
        public Task<Chronicle> HistoryAsync(History history, CancellationToken cancel = default) =>
            new Steps(this, cancel).HistoryAsync(history);

        /// <summary>The batches of events that the world applied in that span.</summary>
        public Task<IReadOnlyList<Recorded>> PlaybackAsync(
            Moment since, Moment? until = null, CancellationToken cancel = default) =>
            new Steps(this, cancel).PlaybackAsync(new() { Since = since, Until = until });

        private async Task<Restored> SendRewindAsync(Rewind rewind, CancellationToken cancel) =>
            (await CallAsync(new() { Rewind = rewind }, cancel).ConfigureAwait(false)).Restored!;

        private sealed class PastReader : AffectReader
        {
            public PastReader(AffectClient client, Moment moment)
                : base(moment) => Client = client;

            private protected override AffectClient Client { get; }
        }
    }
}
