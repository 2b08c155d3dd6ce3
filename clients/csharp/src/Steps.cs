using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>One call that takes several requests. Only the first can find the queue full.</summary>
    internal sealed class Steps
    {
        private const int PieceBytes = 4 << 20, AttemptsMax = 3;
        private const int EntriesDefault = 200; // Of History.Limit.
        private const int NameSizeAt = 12, NameAt = 16; // In a save.
        private static readonly byte[] Magic = Encoding.ASCII.GetBytes("AFFSAVE\u001a");
        private readonly AffectClient client;
        private readonly CancellationToken cancel;
        private int made, attempts;

        public Steps(AffectClient client, CancellationToken cancel) => (this.client, this.cancel) = (client, cancel);

        public async Task<IReadOnlyList<CharacterState>> ListAsync(List list, Moment? at)
        {
            var next = Message.Parse<List>(list.ToBytes()); // A copy, whose cursor may move.
            var characters = new List<CharacterState>();
            do
            {
                var page = (await Call(new() { List = next, At = at })).Listing!;
                characters.AddRange(page.Characters);
                next.Cursor = page.Cursor;
                if (at?.AgoMs != null) // The clock may run on between pages.
                    at = new() { TimeMs = page.TimeMs };
            }
            while (next.Cursor != 0);
            return characters;
        }

        public async Task<Chronicle> HistoryAsync(History history)
        {
            var next = Message.Parse<History>(history.ToBytes());
            long limit = next.Limit == 0 ? EntriesDefault : next.Limit;
            var all = (await Call(new() { History = next })).Chronicle!;
            while (all.Cursor != 0 && (next.Samples != 0 || all.Entries.Count < limit))
            {
                next.Cursor = all.Cursor;
                var earlier = (await Call(new() { History = next })).Chronicle!;
                all.Entries.InsertRange(0, earlier.Entries);
                int excess = (int)Math.Max(all.Entries.Count - limit, 0);
                all.Entries.RemoveRange(0, excess);
                all.EntriesOmitted += earlier.EntriesOmitted + (ulong)excess;
                all.Samples.InsertRange(0, earlier.Samples);
                (all.SinceMs, all.Cursor, all.Known) = (earlier.SinceMs, earlier.Cursor, all.Known || earlier.Known);
            }
            return all;
        }

        public async Task<IReadOnlyList<Recorded>> PlaybackAsync(Playback next)
        {
            var batches = new List<Recorded>();
            do
            {
                var played = (await Call(new() { Playback = next })).Played!;
                batches.AddRange(played.Batches);
                next.Cursor = played.Cursor;
            }
            while (next.Cursor != 0);
            return batches;
        }

        public async Task<byte[]> SaveAsync(Moment? at)
        {
            var first = (await Call(new() { Save = new(), At = at })).SavePiece!;
            byte[] save = new byte[first.Size];
            first.Data.CopyTo(save, 0);
            try
            {
                for (int offset = first.Data.Length; offset < save.Length;)
                {
                    var download = new Download { Handle = first.Handle, Offset = (ulong)offset };
                    byte[] piece = (await Call(new() { Download = download })).SavePiece!.Data;
                    piece.CopyTo(save, offset);
                    offset += piece.Length;
                }
                return save;
            }
            catch (AffectException error) when (IsWorthRepeating(error))
            {
                return await SaveAsync(at).ConfigureAwait(false);
            }
        }

        public async Task<Restored> RestoreAsync(ReadOnlyMemory<byte> save, string world, bool replace)
        {
            world = string.IsNullOrEmpty(world) ? WorldIn(save.Span) : world;
            var restore = new Restore { Replace = replace };
            try
            {
                if (save.Length <= PieceBytes)
                    restore.Data = save.ToArray();
                else
                    restore.Handle = await UploadAsync(save, world).ConfigureAwait(false);
                return (await Call(new() { World = world, Restore = restore })).Restored!;
            }
            catch (AffectException error) when (save.Length > PieceBytes && IsWorthRepeating(error))
            {
                return await RestoreAsync(save, world, replace).ConfigureAwait(false);
            }
        }

        private static string WorldIn(ReadOnlySpan<byte> save)
        {
            bool isSave = save.Length >= NameAt && save.StartsWith(Magic);
            uint size = isSave ? BinaryPrimitives.ReadUInt32LittleEndian(save[NameSizeAt..]) : 0;
            return isSave && size <= save.Length - NameAt
                ? Encoding.UTF8.GetString(save.Slice(NameAt, (int)size))
                : throw new AffectException(Code.Invalid, "these bytes are not a save of affectd");
        }

        private async Task<string> UploadAsync(ReadOnlyMemory<byte> save, string world)
        {
            var next = new Upload { Size = (ulong)save.Length };
            for (var rest = save; !rest.IsEmpty; rest = rest[next.Data.Length..])
            {
                next.Offset = (ulong)(save.Length - rest.Length);
                next.Data = rest[..Math.Min(rest.Length, PieceBytes)].ToArray();
                next.Handle = (await Call(new() { World = world, Upload = next })).Uploaded!.Handle;
            }
            return next.Handle;
        }

        // A handle is lost when the daemon restarts, or the world changes nodes.
        private bool IsWorthRepeating(AffectException error) => error.Code == Code.NotFound && ++attempts < AttemptsMax;

        private ConfiguredTaskAwaitable<Reply> Call(Request request) =>
            client.CallAsync(request, bounded: made++ == 0, cancel).ConfigureAwait(false);
    }
}
