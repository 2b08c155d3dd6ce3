using System.Diagnostics;
using System.Globalization;
using System.Security.Cryptography.X509Certificates;
using System.Text.RegularExpressions;
using Affect;
using Affect.V1;

namespace Conformance;

/// <summary>The player of tests/sdk/README.md.</summary>
internal sealed class Player(AffectClient client)
{
    private Subscription? ann;
    private Task shown = Task.CompletedTask; // The pool would print replies in any order.

    private static Task<int> Main(string[] args) => args switch
    {
        ["play", var server, var authority] => PlayAsync(server, authority),
        ["bench", var server, var batched, var single] => BenchAsync(server, Parse<int>(batched), Parse<int>(single)),
        ["check", var name, var server] => Checks.RunAsync(name, server),
        _ => throw new ArgumentException("see tests/sdk/README.md for the arguments"),
    };

    private static T Parse<T>(string? text) where T : IParsable<T> => T.Parse(text!, CultureInfo.InvariantCulture);

    private static string Word(Code code) => Regex.Replace(code.ToString(), "\\B[A-Z]", "_$0").ToUpperInvariant();

    private static async Task<int> PlayAsync(string server, string authority)
    {
        using var client = new AffectClient(new()
        {
            Server = server,
            Authority = new X509Certificate2(authority),
            Token = Environment.GetEnvironmentVariable("AFFECT_TOKEN") ?? "",
            World = Environment.GetEnvironmentVariable("WORLD") ?? "",
            QueueBytes = 65536,
            GiveUp = TimeSpan.FromMilliseconds(Parse<int>(Environment.GetEnvironmentVariable("GIVE_UP_MS"))),
        });
        client.Refused += (_, error) => Console.WriteLine($"refused {Word(error.Code)}");
        var player = new Player(client);
        while (await Console.In.ReadLineAsync() is { } line)
        {
            try
            {
                Console.WriteLine(await player.ObeyAsync(line.Split(' ', 2)));
            }
            catch (AffectException failure)
            {
                Console.WriteLine($"error {Word(failure.Code)}");
            }
        }
        return 0;
    }

    private static async Task<int> BenchAsync(string server, int batched, int single)
    {
        using var client = new AffectClient(new() { Server = server, World = "sdk" });
        int status = 0;
        client.Refused += (_, _) => status = 1;
        await client.EvalAsync("1");
        foreach (var (name, count, perFlush) in new[] { ("batched", batched, 10_000), ("single", single, 1) })
        {
            var clock = Stopwatch.StartNew();
            for (int i = 0; i < count; i++)
            {
                client.Tag($"npc{i % 1000}", Tag.GoodEvent, 0.5f);
                if ((i + 1) % perFlush == 0 || i + 1 == count)
                    await client.FlushAsync();
            }
            Console.WriteLine($"{name} {count / clock.Elapsed.TotalSeconds:F0}");
        }
        return status;
    }

    private static void Show(Reply reply) => Console.WriteLine(
        reply.Error is { } error ? $"refused {Word(error.Code)}" : $"reply {Convert.ToHexString(reply.ToBytes())}");

    private static async Task ShowAsync(Task<Reply> call, Task earlier)
    {
        await earlier;
        try
        {
            Show(await call);
        }
        catch (AffectException failure)
        {
            Show(new() { Error = failure.Error });
        }
    }

    private void Send(Request request)
    {
        if (request.Record == null && request.Overhear == null)
            shown = ShowAsync(client.CallAsync(request), shown);
        else
            client.Open(request, Show).Ended.ContinueWith(ended => Show(new() { Error = ended.Result }));
    }

    private async Task<string> ObeyAsync(string[] words)
    {
        switch (words)
        {
            case ["follow"]:
                ann = client.Subscribe(
                    "ann", update => update.Characters.ForEach(state => Console.WriteLine($"state {state.Intensity:F2}")));
                client.Watch("joy(ann) > 0.5", fired => Console.WriteLine(fired.Truth ? "fired true" : "fired false"));
                return "ok";
            case ["tick", var count]:
                for (int i = 0; i < Parse<int>(count); i++)
                    if (!client.TryQueue(new() { WaitMs = 1 }))
                        return $"full {i}";
                return "ok";
            case ["joy", var amount]:
                var joy = new Level { Emotion = Emotion.Joy, Intensity = Parse<float>(amount) };
                client.Queue(new() { Feel = new() { To = ["ann"], Levels = [joy] } });
                return "ok";
            case ["act", var act]:
                client.Act(act, by: "bob", to: "ann");
                return "ok";
            case ["send", var hex]:
                Send(Message.Parse<Request>(Convert.FromHexString(hex)));
                return "ok";
            case ["flush"]:
                await client.FlushAsync();
                return "ok";
            case ["eval", var expression]:
                return $"value {(await client.EvalAsync(expression)).Number:F2}";
            case ["last"]:
                return ann?.Characters.GetValueOrDefault("ann") is { } last ? $"last {last.Intensity:F2}" : "last none";
            default:
                throw new ArgumentException($"unknown line \"{words[0]}\"");
        }
    }
}
