using System;
using System.Security.Cryptography.X509Certificates;
using System.Threading;

namespace Affect
{
    /// <summary>How an <see cref="AffectClient"/> connects. The client takes a copy.</summary>
    public sealed class AffectOptions
    {
        /// <summary>
        /// HOST:PORT, or [ADDRESS]:PORT for IPv6; after tls:// for TLS. For a cluster, any of its nodes, or
        /// several with commas between them. Or <c>local</c>, for an engine in this process.
        /// </summary>
        public string Server { get; set; } = "127.0.0.1:7370";

        /// <summary>For requests that name none. May be empty while the daemon has one world.</summary>
        public string World { get; set; } = "";

        /// <summary>Needed once the daemon has any.</summary>
        public string Token { get; set; } = "";

        /// <summary>Speak TLS. The daemon's certificate and name are always verified.</summary>
        public bool Tls { get; set; }

        /// <summary>A root or self-signed certificate to trust in place of the system's. Implies TLS.</summary>
        public X509Certificate2? Authority { get; set; }

        /// <summary>Send the token beyond loopback even without TLS.</summary>
        public bool AllowPlaintext { get; set; }

        /// <summary>
        /// How long a request or stream outlasts an unreachable daemon. Then a command that was sent fails
        /// with <c>OutcomeUnknown</c>, and all else with <c>Unavailable</c>. It may be <c>Timeout.InfiniteTimeSpan</c>.
        /// </summary>
        public TimeSpan GiveUp { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>The room for unanswered requests.</summary>
        public int QueueBytes { get; set; } = 16 << 20;

        /// <summary>
        /// Where callbacks run. By default it is the context of the thread that made these options: in
        /// Unity and Godot, the game's. With null they run on the thread pool, in order and one at a time.
        /// </summary>
        public SynchronizationContext? Context { get; set; } = SynchronizationContext.Current;

        internal bool IsLocal => Server == "local";

        internal AffectOptions Copy() => (AffectOptions)MemberwiseClone();
    }
}
