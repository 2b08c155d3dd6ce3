using System;
using System.Diagnostics;

namespace Affect
{
    /// <summary>What all the parts of one client use.</summary>
    internal sealed class Shared
    {
        private readonly Stopwatch clock = Stopwatch.StartNew();

        public Shared(AffectOptions options) => (Options, Callbacks) = (options, new(options.Context));

        public AffectOptions Options { get; }

        /// <summary>The one lock. It guards the outbox, the lanes and the links.</summary>
        public object Gate { get; } = new();

        /// <summary>Tells the router that a lane may be due.</summary>
        public Signal Work { get; } = new();

        public Callbacks Callbacks { get; }

        public TimeSpan Now => clock.Elapsed;
    }
}
