using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Affect.V1;

namespace Affect
{
    /// <summary>The connections, at most one to each address, and the search for one when there is none.</summary>
    internal sealed class Links
    {
        // For a greeting, until a node says how long: from the only address, and from one of several.
        private const uint GreetingMsMax = 10_000, GreetingAmongOthersMsMax = 3000;

        private readonly Shared shared;
        private readonly Router router;
        private readonly Dictionary<string, Link> open = new();
        private Dictionary<string, TimeSpan> failedAt = new(); // Of every address that is known.
        private uint silenceMsMax;
        private Link? trying;
        private Queue<string> untried = new();
        private TimeSpan searchBegan;
        private Error? passingError;

        public Links(Shared shared, Router router)
        {
            (this.shared, this.router, Servers) = (shared, router, new(shared.Options));
            Hello = new() { Version = 1, ClientId = Guid.NewGuid().ToString("N"), Token = shared.Options.Token, Pulses = true };
            Know(new());
        }

        public Servers Servers { get; }

        public Hello Hello { get; }

        public bool IsClustered { get; private set; }

        /// <summary>A greeted one, for whatever any node can answer.</summary>
        public Link? Home { get; private set; }

        public bool HasOthers => IsClustered || failedAt.Count > 1;

        public TimeSpan SilenceMax => TimeSpan.FromMilliseconds(
            silenceMsMax > 0 ? silenceMsMax : HasOthers ? GreetingAmongOthersMsMax : GreetingMsMax);

        public Dictionary<string, Link>.ValueCollection All => open.Values;

        public Link To(string address)
        {
            if (!open.TryGetValue(address, out var link))
                (link = open[address] = new Link(address, this, shared)).Start();
            return link;
        }

        /// <summary>Tries each address once, until one greets. The latest to have failed comes last.</summary>
        public void Search()
        {
            if (trying != null)
                return;
            untried = new(failedAt.Keys.OrderBy(address => failedAt[address]));
            (searchBegan, passingError) = (shared.Now, null);
            trying = To(untried.Dequeue());
        }

        public void Close(Link? spared = null)
        {
            foreach (var link in open.Values.Where(link => link != spared).ToList())
            {
                link.Close();
                open.Remove(link.Address);
            }
            (Home, trying) = (spared, null);
        }

        public void OnWelcome(Link link, Welcome welcome)
        {
            if (welcome.Cluster is { } pulse)
            {
                Learn(pulse);
            }
            else if (Servers.Given.Contains(link.Address))
            {
                Close(spared: link);
                Know(new());
                silenceMsMax = 0;
            }
            else
            {
                throw new IOException("it has left the cluster");
            }
            (IsClustered, Home, trying) = (welcome.Cluster != null, Home ?? link, null);
            router.OnLinkUp(link);
        }

        public void OnReply(Reply reply)
        {
            if (reply.Pulse is { } pulse)
                Learn(pulse);
            else
                router.OnReply(reply);
        }

        public void OnEnd(Link link, Error error)
        {
            open.Remove(link.Address);
            if (failedAt.ContainsKey(link.Address))
                failedAt[link.Address] = shared.Now;
            if (link == Home)
                Home = open.Values.FirstOrDefault(other => other.IsGreeted);
            if (error.Code == Code.Denied)
            {
                Close(); // A token is good on all nodes, or on none.
                router.OnNoLink(error, link.DialledAt);
                return;
            }
            router.OnLinkDown(link, error);
            if (link == trying)
                TryNext(error);
        }

        private void Learn(Pulse pulse)
        {
            if (pulse.SilenceMs > 0)
                silenceMsMax = pulse.SilenceMs;
            if (pulse.Nodes.Count > 0)
                Know(pulse.Nodes);
        }

        private void Know(List<string> nodes) =>
            failedAt = Servers.Given.Union(nodes).ToDictionary(address => address, address => failedAt.GetValueOrDefault(address));

        // A search fails for good only if every address does.
        private void TryNext(Error error)
        {
            if (error.Code == Code.Unavailable)
                passingError = error;
            trying = untried.TryDequeue(out string next) ? To(next) : null;
            if (trying == null)
                router.OnNoLink(passingError ?? error, searchBegan);
        }
    }
}
