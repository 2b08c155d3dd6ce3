using System;
using System.IO;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>One connection, from dialling to its end. Its owner calls it, and is called, under the lock.</summary>
    internal sealed class Link
    {
        public const ulong HelloId = 1;
        private const int WriteBytes = 256 << 10;
        private static readonly TimeSpan Tick = TimeSpan.FromMilliseconds(250);

        private readonly Links owner;
        private readonly Shared shared;
        private readonly TaskCompletionSource<bool> over = Signal.Source<bool>();
        private Channel? channel;
        private volatile bool watched = true, paused;
        private bool writing;

        public Link(string address, Links owner, Shared shared) =>
            (Address, this.owner, this.shared, DialledAt) = (address, owner, shared, shared.Now);

        public string Address { get; }

        public TimeSpan DialledAt { get; }

        public bool IsGreeted { get; private set; }

        /// <summary>Frames that are yet to be written. Add to them only while <see cref="HasRoom"/>.</summary>
        public Writer Output { get; } = new();

        public bool HasRoom => IsGreeted && !writing && !IsOver && Output.Length < WriteBytes;

        private bool IsOver => over.Task.IsCompleted;

        public void Start() => _ = Task.Run(RunAsync);

        /// <summary>It makes no more calls to its owner.</summary>
        public void Close() => over.TrySetResult(true);

        /// <summary>True if there is output, which must then be given to <see cref="WriteAsync"/>.</summary>
        public bool ClaimOutput() => !writing && (writing = Output.Length > 0);

        /// <summary>Outside the lock.</summary>
        public async Task WriteAsync()
        {
            try
            {
                var written = channel!.WriteAsync(Output);
                bool turnedSomeAway = !written.IsCompleted || Output.Length >= WriteBytes;
                await written.ConfigureAwait(false);
                lock (shared.Gate)
                {
                    Output.Truncate(0);
                    writing = false;
                }
                if (turnedSomeAway)
                    shared.Work.Set();
            }
            catch (Exception failure)
            {
                End(failure);
            }
        }

        private async Task RunAsync()
        {
            try
            {
                using var owned = new Channel();
                channel = owned;
                _ = ConverseAsync(owned);
                _ = WatchAsync(owned);
                await over.Task.ConfigureAwait(false);
            }
            catch (SocketException failure)
            {
                End(failure);
            }
        }

        private void End(Exception failure)
        {
            lock (shared.Gate)
                if (over.TrySetResult(true))
                    owner.OnEnd(this, Diagnose(failure));
        }

        // Only Unavailable is worth another attempt.
        private Error Diagnose(Exception failure)
        {
            if (failure is AffectException refusal)
                return refusal.Error;
            var (code, text) = failure switch
            {
                InvalidDataException => (Code.Protocol, "does not speak affectd's protocol"),
                AuthenticationException => (Code.Protocol, "failed the TLS handshake"),
                EndOfStreamException when !IsGreeted => (Code.Unavailable, "sent no greeting (does it want TLS?)"),
                IOException or SocketException or TimeoutException or ObjectDisposedException =>
                    (Code.Unavailable, "cannot be reached"),
                _ => (Code.Invalid, "cannot be used"),
            };
            return new Error { Code = code, Message = $"{Address} {text}: {failure.Message}" };
        }

        // It counts ticks and not time, so a busy program is not taken for a silent daemon.
        private async Task WatchAsync(Channel channel)
        {
            for (var silence = TimeSpan.Zero; watched && !IsOver;)
            {
                await Task.Delay(Tick).ConfigureAwait(false);
                silence = (channel.TakeHeard() || paused ? TimeSpan.Zero : silence) + Tick;
                lock (shared.Gate)
                    if (watched && silence > owner.SilenceMax)
                        End(new TimeoutException(IsGreeted ? "it has gone silent" : "no greeting in time"));
            }
        }

        // Nothing else goes out before the Welcome, so a refused client knows that nothing was applied.
        private async Task ConverseAsync(Channel channel)
        {
            try
            {
                await channel.OpenAsync(Address, owner.Servers.Tls, shared.Options).ConfigureAwait(false);
                var hello = new Writer();
                hello.Nested(new Request { Id = HelloId, Hello = owner.Hello });
                await channel.WriteAsync(hello).ConfigureAwait(false);
                while (!IsOver)
                {
                    var reply = await channel.ReadAsync().ConfigureAwait(false);
                    lock (shared.Gate)
                        if (!IsOver)
                            Take(reply);
                    paused = true; // A pause of ours must not count as the daemon's silence.
                    await shared.Callbacks.RoomAsync(over.Task).ConfigureAwait(false);
                    paused = false;
                }
            }
            catch (Exception failure)
            {
                End(failure);
            }
        }

        private void Take(Reply reply)
        {
            if (reply.Error is { Code: Code.Moved } moved)
                throw new IOException(moved.Message);
            if (reply.Error is { } error && reply.Id <= HelloId)
                throw new AffectException(error);
            if (IsGreeted)
            {
                owner.OnReply(reply);
                return;
            }
            var welcome = reply.Welcome ?? throw new InvalidDataException("a stray reply");
            (IsGreeted, watched) = (true, welcome.Cluster != null); // A single daemon sends no pulses.
            owner.OnWelcome(this, welcome);
        }
    }
}
