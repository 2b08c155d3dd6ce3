using System.Net.Sockets;
using System.Security.Authentication;
using Affect.V1;

namespace Affect;

// Keeps a connection up for as long as the outbox needs one. All of this runs on the thread pool.
public sealed partial class AffectClient
{
    private const int BackoffMsMin = 20, BackoffMsMax = 1000, GreetingMsMax = 10_000;
    private const int WriteBytes = 256 << 10;

    private readonly string clientId = Guid.NewGuid().ToString("N");
    private volatile bool connected;

    /// <summary>Whether the daemon has welcomed this client, and has not been lost since.</summary>
    public bool IsConnected => connected;

    private static (string Host, int Port) ParseServer(string server)
    {
        int colon = server.LastIndexOf(':');
        return colon > 0 && ushort.TryParse(server.AsSpan(colon + 1), out ushort port) && port > 0
            ? (server[..colon].Trim('[', ']'), port)
            : throw new ArgumentException($"the server must be HOST:PORT, not \"{server}\"");
    }

    private async Task KeepConnectedAsync(string host, int port)
    {
        var random = new Random();
        var lostAt = TimeSpan.Zero;
        for (int backoffMs = BackoffMsMin; await NeededAsync().ConfigureAwait(false);)
        {
            var (error, lasting) = Diagnose(await ConverseAsync(host, port).ConfigureAwait(false));
            lock (gate)
            {
                if (connected)
                {
                    (connected, lostAt, backoffMs) = (false, outbox.Now, BackoffMsMin);
                    outbox.Rewind();
                }
                bool Overdue(Pending pending) => !Pending.IsStream(pending.Kind) &&
                    outbox.Now - pending.Made >= options.GiveUp && outbox.Now - lostAt >= options.GiveUp;
                outbox.Fail(error, lasting ? _ => true : Overdue);
            }
            // Jitter keeps a fleet of servers from returning all at once.
            await Task.Delay(random.Next(backoffMs / 2, backoffMs)).ConfigureAwait(false);
            backoffMs = Math.Min(2 * backoffMs, BackoffMsMax);
        }
    }

    // False once the client is closed.
    private async Task<bool> NeededAsync()
    {
        while (!closed.Task.IsCompleted)
        {
            lock (gate)
                if (!outbox.IsEmpty)
                    return true;
            await work.WaitAsync().ConfigureAwait(false);
        }
        return false;
    }

    // A lasting failure is one that trying again would not mend.
    private (Error Error, bool Lasting) Diagnose(Exception failure)
    {
        if (failure is AffectException refusal)
            return (refusal.Error, refusal.Code != Code.Unavailable);
        var (code, text) = failure switch
        {
            InvalidDataException => (Code.Protocol, "does not speak affectd's protocol"),
            AuthenticationException => (Code.Unavailable, "failed the TLS handshake"),
            EndOfStreamException when !connected => (Code.Unavailable, "sent no greeting (does it want TLS?)"),
            _ => (Code.Unavailable, "cannot be reached"),
        };
        return (new Error { Code = code, Message = $"{options.Server} {text}: {failure.Message}" },
            failure is not (IOException or SocketException or TimeoutException or ObjectDisposedException));
    }

    // One connection from start to end. Returns what ended it.
    private async Task<Exception> ConverseAsync(string host, int port)
    {
        var over = Signal.Source<bool>();
        Task[] running = [];
        try
        {
            using var link = new Link();
            running = [GreetAsync(link, host, port)];
            await FirstAsync(running[0], Task.Delay(GreetingMsMax)).ConfigureAwait(false);
            if (!running[0].IsCompleted)
                return new TimeoutException("no greeting in time");
            connected = true;
            running = [ReceiveAsync(link, over.Task), TransmitAsync(link, over.Task)];
            await FirstAsync(running).ConfigureAwait(false);
            return new IOException("the client was closed");
        }
        catch (Exception failure)
        {
            return failure;
        }
        finally
        {
            over.SetResult(true);
            work.Set();
            await Task.WhenAll(running).ContinueWith(all => all.Exception, TaskScheduler.Default)
                .ConfigureAwait(false);
        }
    }

    private Task FirstAsync(params Task[] tasks) => Task.WhenAny(tasks.Append(closed.Task)).Unwrap();

    // Nothing else goes out before the Welcome, so a refused client knows that nothing was applied.
    private async Task GreetAsync(Link link, string host, int port)
    {
        await link.OpenAsync(host, port, options).ConfigureAwait(false);
        var output = new Writer();
        var hello = new Hello { Version = 1, ClientId = clientId, Token = options.Token };
        output.Nested(new Request { Id = Outbox.HelloId, Hello = hello });
        await link.WriteAsync(output).ConfigureAwait(false);
        var reply = await link.ReadAsync().ConfigureAwait(false);
        if (reply.Welcome == null)
            throw Unexpected(reply);
    }

    private static Exception Unexpected(Reply reply) =>
        reply.Error is { } error ? new AffectException(error) : new InvalidDataException("a stray reply");

    private async Task ReceiveAsync(Link link, Task over)
    {
        while (!over.IsCompleted)
        {
            var reply = await link.ReadAsync().ConfigureAwait(false);
            if (reply.Id <= Outbox.HelloId)
                throw Unexpected(reply);
            lock (gate)
                outbox.Deliver(reply);
            work.Set(); // A batch may have waited for this answer.
            await callbacks.RoomAsync(over).ConfigureAwait(false);
        }
    }

    private async Task TransmitAsync(Link link, Task over)
    {
        for (var output = new Writer(); !over.IsCompleted; output.Truncate(0))
        {
            bool lingering;
            lock (gate)
            {
                for (bool more = true; more && output.Length < WriteBytes;)
                    more = outbox.TrySend(output);
                lingering = outbox.HasOpenBatch;
            }
            if (output.Length > 0)
                await link.WriteAsync(output).ConfigureAwait(false);
            else
                await work.WaitAsync(lingering ? Task.Delay(Outbox.Linger) : null).ConfigureAwait(false);
        }
    }
}
