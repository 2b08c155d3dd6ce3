using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>A socket that carries frames. Disposing it fails whatever waits on it.</summary>
    internal sealed class Channel : IDisposable
    {
        private readonly Socket socket = new(SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
        private readonly Inbox inbox = new();
        private Stream stream = Stream.Null;
        private int reads;

        /// <summary>Whether any bytes have come since the last call.</summary>
        public bool TakeHeard() => Interlocked.Exchange(ref reads, 0) > 0;

        public async Task OpenAsync(string address, bool secure, AffectOptions options)
        {
            var (host, port) = Servers.Parse(address);
            await socket.ConnectAsync(host, port).ConfigureAwait(false);
            KeepAlive();
            stream = new NetworkStream(socket);
            if (!secure)
            {
                if (!string.IsNullOrEmpty(options.Token) && !options.AllowPlaintext && !IsLoopback())
                    throw new AffectException(
                        Code.Invalid, $"the token would travel to {address} unencrypted; use Tls or AllowPlaintext");
                return;
            }
            var tls = options.Authority is { } authority
                ? new SslStream(stream, false, (_, leaf, sent, errors) => Trusts(authority, leaf, sent, errors))
                : new SslStream(stream);
            stream = tls;
            await tls.AuthenticateAsClientAsync(host).ConfigureAwait(false);
        }

        public void Dispose()
        {
            socket.Dispose();
            stream.Dispose();
        }

        /// <summary>Makes a frame of what was written since <paramref name="start"/>, or several parts.</summary>
        public static void EndFrame(Writer output, int start)
        {
            if (output.Length - start <= Limits.FrameBytes)
            {
                output.End(start);
                return;
            }
            byte[] whole = output.Written[start..].ToArray();
            output.Truncate(start);
            for (int from = 0, to; from < whole.Length; from = to)
            {
                to = Math.Min(from + Limits.PartBytes, whole.Length);
                var part = new Part { Data = whole.AsSpan(from, to - from).ToArray(), Last = to == whole.Length };
                output.Nested(new PartFrame { Part = part });
            }
        }

        public ValueTask WriteAsync(Writer frames) => stream.WriteAsync(frames.Written);

        public async ValueTask<Reply> ReadAsync()
        {
            Reply? reply;
            while ((reply = inbox.Next()) == null)
            {
                int read = await stream.ReadAsync(inbox.Room()).ConfigureAwait(false);
                inbox.Add(read > 0 ? read : throw new EndOfStreamException("it hung up"));
                Interlocked.Increment(ref reads);
            }
            return reply;
        }

        // .NET Standard has no custom trust store, so any root passes at first and is then compared.
        private static bool Trusts(
            X509Certificate2 authority, X509Certificate? leaf, X509Chain? sent, SslPolicyErrors errors)
        {
            if (leaf == null || sent == null || (errors & ~SslPolicyErrors.RemoteCertificateChainErrors) != 0)
                return false;
            using var certificate = new X509Certificate2(leaf);
            using var chain = new X509Chain();
            chain.ChainPolicy.RevocationMode = X509RevocationMode.NoCheck;
            chain.ChainPolicy.VerificationFlags = X509VerificationFlags.AllowUnknownCertificateAuthority;
            chain.ChainPolicy.ApplicationPolicy.Add(new Oid("1.3.6.1.5.5.7.3.1")); // Server authentication.
            chain.ChainPolicy.ExtraStore.Add(authority);
            foreach (var element in sent.ChainElements)
                chain.ChainPolicy.ExtraStore.Add(element.Certificate);
            return chain.Build(certificate) &&
                chain.ChainElements[chain.ChainElements.Count - 1].Certificate.RawData.SequenceEqual(authority.RawData);
        }

        private bool IsLoopback()
        {
            var peer = ((IPEndPoint)socket.RemoteEndPoint).Address;
            return IPAddress.IsLoopback(peer.IsIPv4MappedToIPv6 ? peer.MapToIPv4() : peer);
        }

        // Notices a vanished host in about 30 s. .NET Standard has no names for the three TCP options.
        private void KeepAlive()
        {
            const int idleSeconds = 3, probes = 16, intervalSeconds = 17;
            socket.SetSocketOption(SocketOptionLevel.Socket, SocketOptionName.KeepAlive, true);
            if (Type.GetType("Mono.Runtime") != null)
                return; // It lacks them, and says so on standard output.
            try
            {
                foreach (var (option, value) in new[] { (idleSeconds, 15), (probes, 3), (intervalSeconds, 5) })
                    socket.SetSocketOption(SocketOptionLevel.Tcp, (SocketOptionName)option, value);
            }
            catch (SocketException)
            {
                // A runtime that lacks them keeps the system's times.
            }
        }
    }
}
