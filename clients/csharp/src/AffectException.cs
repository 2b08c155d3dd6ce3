using Affect.V1;

namespace Affect;

/// <summary>A request, an event or a question failed, in the daemon or on the way.</summary>
public class AffectException(Error error) : Exception(error.Message)
{
    internal AffectException(Code code, string message)
        : this(new Error { Code = code, Message = message })
    {
    }

    /// <summary>The whole error, with the path of the field at fault.</summary>
    public Error Error { get; } = error;

    /// <summary>What kind of failure it is.</summary>
    public Code Code => Error.Code;
}

/// <summary>Nothing was queued, since <see cref="AffectOptions.QueueBytes"/> await answers.</summary>
public sealed class QueueFullException(int queueBytes) : AffectException(
    Code.Unavailable,
    $"the queue is full: up to {queueBytes} bytes await the daemon's answers; " +
    "try again later, or raise QueueBytes");
