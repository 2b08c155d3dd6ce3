using System;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>Takes the outbox's requests to an engine, and brings the replies. It is called under the lock.</summary>
    internal interface ICarrier : IDisposable
    {
        bool IsConnected { get; }

        /// <summary>Completes it with the error of the next attempt to connect, or with null.</summary>
        void Attempt(TaskCompletionSource<Error?> outcome);

        /// <summary>The outbox has something new, which may wait a little.</summary>
        void Wake();

        /// <summary>Someone awaits the answers to what the outbox has.</summary>
        void Hurry();
    }
}
