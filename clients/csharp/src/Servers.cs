using System;
using System.Linq;
using Affect.V1;

namespace Affect
{
    /// <summary>The addresses that were given.</summary>
    internal sealed class Servers
    {
        private const string Scheme = "tls://";

        public Servers(AffectOptions options)
        {
            Given = options.Server.Split(',').Select(server => server.Trim().Replace(Scheme, "", StringComparison.Ordinal)).ToArray();
            Tls = options.Tls || options.Authority != null || options.Server.Contains(Scheme, StringComparison.Ordinal);
            if (Given.FirstOrDefault(address => Split(address) == null) is { } bad)
                throw new ArgumentException(Malformed(bad).Message);
        }

        public string[] Given { get; }

        /// <summary>For these, and for every node that they name.</summary>
        public bool Tls { get; }

        public static (string Host, int Port) Parse(string address) => Split(address) ?? throw Malformed(address);

        private static AffectException Malformed(string address) =>
            new(Code.Invalid, $"the server must be HOST:PORT or local, not \"{address}\"");

        private static (string Host, int Port)? Split(string address)
        {
            int colon = address.LastIndexOf(':');
            return colon > 0 && ushort.TryParse(address.AsSpan(colon + 1), out ushort port) && port > 0
                ? (address[..colon].Trim('[', ']'), port)
                : null;
        }
    }
}
