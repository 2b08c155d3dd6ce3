using System;
using Affect.V1;

namespace Affect
{
    // What the engine in the game's own process adds.
    public sealed partial class AffectClient
    {
        /// <summary>Whether its server is <c>local</c>: an engine of its own, in this process.</summary>
        public bool IsLocal => carrier is LocalCarrier;

        /// <summary>
        /// Lets a local engine apply queued events and run its clocks and streams, on this thread and for
        /// about that long at most. Before the first poll, the thread pool does this; after it, poll each frame.
        /// With a daemon it does nothing.
        /// </summary>
        /// <returns>Whether work may be left for the next poll.</returns>
        public bool Poll(TimeSpan budget)
        {
            lock (gate)
                return !outbox.IsClosed && carrier is LocalCarrier local && local.Poll(budget);
        }

        /// <summary>
        /// Creates a local engine's world from the YAML or JSON of a world file, or replaces its definition.
        /// It does so at once, after all that is queued.
        /// </summary>
        /// <exception cref="AffectException">The text has a mistake, or the server is a daemon. Nothing has changed.</exception>
        public void ApplyText(string text)
        {
            lock (gate)
                Engine("`affect apply`").ApplyText(text);
        }

        /// <summary>All of a local engine's worlds as of now, but for instances that are not saved.</summary>
        /// <exception cref="AffectException">The server is a daemon.</exception>
        public byte[] SaveAll()
        {
            lock (gate)
                return Engine(nameof(SaveAsync)).SaveAll();
        }

        /// <summary>Replaces all of a local engine's worlds with those of a save. Streams start over.</summary>
        /// <exception cref="AffectException">The save is damaged, or the server is a daemon. Nothing has changed.</exception>
        public void LoadAll(ReadOnlySpan<byte> save)
        {
            lock (gate)
                Engine(nameof(RestoreAsync)).LoadAll(save);
        }

        private NativeEngine Engine(string forDaemons)
        {
            CheckOpen();
            return carrier is LocalCarrier local
                ? local.CatchUp()
                : throw new AffectException(Code.Invalid, $"this needs the server \"local\"; with a daemon, use {forDaemons}");
        }
    }
}
