using System.Diagnostics;

namespace Affect;

/// <summary>What all the parts of one client use.</summary>
internal sealed class Shared(AffectOptions options)
{
    private readonly Stopwatch clock = Stopwatch.StartNew();

    public AffectOptions Options { get; } = options;

    /// <summary>The one lock. It guards the outbox, the lanes and the links.</summary>
    public object Gate { get; } = new();

    /// <summary>Tells the router that a lane may be due.</summary>
    public Signal Work { get; } = new();

    public Callbacks Callbacks { get; } = new(options.Context);

    public TimeSpan Now => clock.Elapsed;
}
