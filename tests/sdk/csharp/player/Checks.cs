using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using Affect;
using Affect.V1;

namespace Conformance;

/// <summary>What the scenario does not reach. test_csharp.py runs each as `player check NAME SERVER`.</summary>
internal static class Checks
{
    public static async Task<int> RunAsync(string name, string server)
    {
        var frames = new FrameContext();
        using var client = new AffectClient(
            new() { Server = server, World = "w", Context = name == "frames" ? frames : null });
        await (name switch
        {
            "codec" => RecodeAsync(),
            "parts" => PartsAsync(client),
            "frames" => Task.Run(() => Frames(client, frames)),
            "calls" => CallsAsync(client),
            "unheard" => UnheardAsync(client),
            "dispose" => DisposeAsync(client, server),
            "outage" => OutageAsync(client),
            "past" => Past.RunAsync(client, server),
            _ => throw new ArgumentException(name),
        });
        return 0;
    }

    public static void Expect(bool truth, [CallerArgumentExpression(nameof(truth))] string text = "")
    {
        if (!truth)
            throw new InvalidOperationException($"expected {text}");
    }

    // Each line is a message's name and its bytes in hex, which are decoded and encoded again.
    private static async Task RecodeAsync()
    {
        while ((await Console.In.ReadLineAsync())?.Split(' ') is [var name, var hex])
        {
            var type = typeof(Message).Assembly.GetType($"Affect.V1.{name}")!;
            var parse = typeof(Message).GetMethod(nameof(Message.Parse))!.MakeGenericMethod(type)
                .CreateDelegate<Func<ReadOnlyMemory<byte>, Message>>();
            try
            {
                Console.WriteLine(Convert.ToHexString(parse(Convert.FromHexString(hex)).ToBytes()));
            }
            catch (InvalidDataException)
            {
                Console.WriteLine("broken");
            }
        }
    }

    private static async Task PartsAsync(AffectClient client)
    {
        var cast = Enumerable.Range(0, 20_000).ToDictionary(i => $"{new string('é', 40)}{i}", _ => new Profile());
        await client.ApplyAsync(new() { Characters = cast });
        var exported = (await client.CallAsync(new() { ExportWorld = new() })).Definition!;
        Expect(exported.ToBytes().Length > 1 << 20 && exported.Characters.Keys.ToHashSet().SetEquals(cast.Keys));
        Expect((await client.ListAsync(new())).Count == cast.Count);
    }

    private static void Frames(AffectClient client, FrameContext frames)
    {
        client.ApplyAsync(new() { Characters = { ["ann"] = new() } }).Wait();
        var threads = new List<int>();
        client.Refused += (_, _) => threads.Add(Environment.CurrentManagedThreadId);
        using var ann = client.Subscribe("ann", _ => threads.Add(Environment.CurrentManagedThreadId));
        client.Tag("nobody", Tag.GoodEvent);
        client.FlushAsync().Wait();
        Expect(threads.Count == 0 && ann.Characters.Count == 0);

        // More callbacks than may wait: the client pauses, and goes on as they run.
        for (int i = 0; i < 1500; i++)
        {
            client.Tag("nobody", Tag.GoodEvent);
            _ = client.EvalAsync("1");
        }
        for (; threads.Count < 1502; Thread.Sleep(5))
            frames.Run();
        Expect(ann.IsLive && threads.TrueForAll(id => id == Environment.CurrentManagedThreadId));
    }

    private static async Task CallsAsync(AffectClient client)
    {
        await client.ConnectAsync();
        Expect(client.IsConnected);
        await client.ApplyAsync(new()
        {
            Clock = Clock.Manual,
            Characters = { ["ann"] = new() },
            Acts = { ["steal"] = new() { Effect = -0.6f, Breaks = "property", News = 1 } },
        });
        var refused = new List<Event>();
        client.Refused += (happening, _) => refused.Add(happening);
        client.Spawn("bob");
        client.Act("steal", by: "p1", to: "ann");
        client.Act("stael", by: "p1");
        client.Talk("ann", "bob");
        client.Advance(TimeSpan.FromSeconds(1));
        Expect(await client.OpinionAsync("ann", "p1") < 0);
        Expect(await client.MemoriesAsync("bob") is [{ Kind: MemoryKind.Heard, Tellers: ["ann"] }]);
        Expect((await client.WhyAsync("ann", "p1")).Opinion.Count > 0);
        Expect((await client.DescribeAsync("ann", "p1", longForm: true)).People is [{ Name: "p1" }]);
        await client.FlushAsync();
        Expect(refused is [{ Act.Act: "stael" }]);

        var noticed = new List<Event>();
        client.Noticed += (happening, _) => noticed.Add(happening);
        client.Act("steal", by: "p9", to: "annn");
        await client.FlushAsync();
        Expect(noticed is [{ Act.By: "p9" }]);

        var missing = client.StateAsync("nobody");
        await Task.WhenAny(missing);
        Expect(missing.Exception?.InnerException is AffectException { Code: Code.NotFound });
        Expect(await client.Watch("joy(nobody) > 0").Ended is { Code: Code.NotFound });

        var heard = new TaskCompletionSource<Overheard>();
        using var ear = client.Overhear(new() { Who = ["bob"] }, overheard => heard.TrySetResult(overheard));
        await ear.Ready;
        client.Act("steal", by: "p7", to: "ann", id: "raid", alsoBy: ["p8"], with: "ring", at: "mill");
        Expect(await client.TellAsync("raid", "ann", ["bob"]) is [{ Id: "raid", Actors.Count: 2 }]);
        Expect((await heard.Task).Told is [{ By: "ann", To: "bob" }]);
        using var stages = client.Watch("stage(self, other)");
        await stages.Ready;
        Expect(stages.Word("ann", "p8") == "disliked" && stages.Word("ann", "nobody") == null);

        var wary = client.Watch("opinion(self, other) < -0.2");
        await wary.Ready;
        Expect(wary.IsTrue && wary.TrueFor.Contains(("ann", "p1")));
        wary.Dispose();
        await client.PublishAsync([new() { Pardon = new() { Who = "p1" } }]);
        await client.FlushAsync();
        Expect(wary.IsTrue && !wary.IsLive && client.Unanswered == 0);
    }

    private static async Task UnheardAsync(AffectClient client)
    {
        await client.ApplyAsync(new() { Characters = { ["ann"] = new() }, Acts = { ["steal"] = new() { Effect = -1 } } });
        using var printed = new StringWriter();
        var usual = Console.Error;
        Console.SetError(printed);
        client.Tag("nobody", Tag.GoodEvent);
        client.Act("steal", by: "p1", to: "annn");
        await client.FlushAsync();
        Console.SetError(usual);
        Expect(Regex.IsMatch($"{printed}", @"\(Tag\) failed: .*nobody.*\n.*\(Act\) has a notice: .*annn"));
    }

    private static async Task DisposeAsync(AffectClient client, string server)
    {
        await client.ApplyAsync(new() { Clock = Clock.Manual, Characters = { ["ann"] = new() } });
        using (var leaving = new AffectClient(new() { Server = server }))
            leaving.Tag("ann", Tag.GoodEvent);
        Expect((await client.EvalAsync("joy(ann)")).Number > 0);
    }

    // Once this prints a line, the test stops the daemon, and removes bob behind this client's back.
    private static async Task OutageAsync(AffectClient client)
    {
        await client.ApplyAsync(new() { Characters = { ["ann"] = new(), ["bob"] = new() } });
        var gone = new TaskCompletionSource<string>();
        using var all = client.Subscribe(who: null, update => update.Gone.ForEach(gone.SetResult));
        await all.Ready;
        Console.WriteLine("live");
        while (all.IsLive)
            await Task.Delay(5);
        Console.WriteLine($"kept {all.Characters.Count}");
        Expect(await gone.Task == "bob" && all.IsLive && all.Characters.Keys.Single() == "ann");
    }
}
