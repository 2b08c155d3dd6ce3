using System;

namespace Affect.V1
{
    public sealed partial class Moment
    {
        /// <summary>That world time.</summary>
        public static Moment At(TimeSpan time) => new() { TimeMs = checked((ulong)time.TotalMilliseconds) };

        /// <summary>So long before the world's present time.</summary>
        public static Moment Ago(TimeSpan time) => new() { AgoMs = checked((ulong)time.TotalMilliseconds) };
    }
}
