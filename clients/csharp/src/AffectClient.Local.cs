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
            {
                CheckOpen();
                if (carrier is not LocalCarrier local)
                    throw new AffectException(
                        Code.Invalid, "only the server \"local\" reads a world's text; for a daemon, use `affect apply`");
                local.ApplyText(text);
            }
        }
    }
}
