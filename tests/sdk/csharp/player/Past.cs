using Affect;
using Affect.V1;
using static Conformance.Checks;

namespace Conformance;

/// <summary>Saves and history, as tests/sdk/test_past.py describes them.</summary>
internal static class Past
{
    private static readonly Moment Start = new() { TimeMs = 0 }, BeforeTheft = Moment.At(TimeSpan.FromSeconds(1));

    public static async Task RunAsync(AffectClient client, string server)
    {
        byte[] save = await client.SaveAsync();
        client.Advance(TimeSpan.FromSeconds(2));
        client.Spawn("bob");
        client.Queue(new() { Act = new() { Act = "steal", By = "p1", To = ["ann", "bob"] } });
        client.Advance(TimeSpan.FromSeconds(3));
        await LookBackAsync(client);
        await GoBackAsync(client, save);
        if (Environment.GetEnvironmentVariable("LARGE") is not { } world)
            return;

        using var large = new AffectClient(new() { Server = server, World = world });
        save = await large.SaveAsync();
        Expect(save.Length > 4 << 20);
        await large.CallAsync(new() { DropWorld = new() });
        using var nameless = new AffectClient(new() { Server = server });
        Expect((await nameless.RestoreAsync(save)).World == world);
    }

    private static async Task LookBackAsync(AffectClient client)
    {
        var then = client.At(BeforeTheft);
        Expect(await client.OpinionAsync("ann", "p1") < 0 && await then.OpinionAsync("ann", "p1") == 0);
        Expect((await client.At(Moment.Ago(TimeSpan.FromSeconds(4))).EvalAsync("anger(ann)")).Number == 0);
        Expect(await then.ListAsync(new()) is [{ Name: "ann" }]);
        Expect((await then.ExportAsync(cast: true)).Characters.Count == 1);
        Expect(await then.DigestAsync() != await client.DigestAsync());
        Expect((await then.ForkAsync("then")).Characters == 1);
        Expect((await client.RestoreAsync(await then.SaveAsync(), "old")).Created);
        var chronicle = await client.HistoryAsync(new() { Who = "ann", Of = "p1", Since = Start, Samples = 5 });
        Expect(chronicle.Entries.Single(entry => entry.Act == "steal").TimeMs == 2000 && chronicle.Samples.Count == 5);
        Expect((await client.PlaybackAsync(Start)).SelectMany(batch => batch.Events).Any(each => each.Act != null));
    }

    private static async Task GoBackAsync(AffectClient client, byte[] save)
    {
        using var everyone = client.Subscribe(who: null);
        using var angry = client.Watch("anger(self) > 0");
        await Task.WhenAll(everyone.Ready, angry.Ready);
        async Task StreamsComeToAsync(int count, int angered)
        {
            while (everyone.Characters.Count != count || angry.TrueFor.Count() != angered || !angry.IsLive)
                await Task.Delay(10);
            Expect(angry.IsTrue == angered > 0);
        }

        Expect((await client.RewindAsync(BeforeTheft, dryRun: true)).Characters == 1);
        Expect((await client.RewindAsync(BeforeTheft)).ReplacedMs == 5000);
        await StreamsComeToAsync(1, 0);
        await client.UndoRewindAsync();
        await StreamsComeToAsync(2, 2);

        Fault("lose");
        var rewound = client.RewindAsync(Moment.Ago(TimeSpan.FromSeconds(1)));
        Fault("restart");
        Expect((await rewound).TimeMs == 4000);

        var refused = await Task.WhenAny(client.RestoreAsync(save));
        Expect(refused.Exception?.InnerException is AffectException { Code: Code.Conflict });
        Expect((await client.RestoreAsync(save, replace: true)).ReplacedMs == 4000);
        await StreamsComeToAsync(1, 0);
    }

    private static void Fault(string name)
    {
        Console.WriteLine(name);
        Console.ReadLine();
    }
}
