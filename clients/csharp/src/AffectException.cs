using System;
using Affect.V1;

namespace Affect
{
    /// <summary>A request, an event or a question failed, in the daemon or on the way.</summary>
    public class AffectException : Exception
    {
        /// <summary>With the error's message as its own.</summary>
        public AffectException(Error error)
            : base(error.Message) => Error = error;

        internal AffectException(Code code, string message)
            : this(new Error { Code = code, Message = message })
        {
        }

        /// <summary>The whole error, with the path of the field at fault.</summary>
        public Error Error { get; }

        /// <summary>What kind of failure it is.</summary>
        public Code Code => Error.Code;
    }

    /// <summary>Nothing was queued, since <see cref="AffectOptions.QueueBytes"/> await answers.</summary>
    public sealed class QueueFullException : AffectException
    {
        /// <summary>For a queue of that size.</summary>
        public QueueFullException(int queueBytes)
            : base(
                Code.Unavailable,
                $"the queue is full: up to {queueBytes} bytes await the daemon's answers; " +
                "try again later, or raise QueueBytes")
        {
        }
    }
}
