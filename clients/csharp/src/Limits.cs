namespace Affect
{
    /// <summary>The daemon's limits, from docs/reference/programming/limits.md.</summary>
    internal static class Limits
    {
        public const int FrameBytes = 1 << 20;
        public const int PartBytes = FrameBytes - 64;
        public const int MessageBytes = 64 << 20;
        public const int BodyBytes = MessageBytes - 1024; // Leaves room for an id, a world and a ticket.
        public const int BatchEvents = 16384;
        public const int UnansweredCommands = 4096; // For one world.
    }
}
