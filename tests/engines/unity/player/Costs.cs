using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Affect;

/// <summary>What calls to a local engine cost, in microseconds of this thread's processor time on Linux.</summary>
internal static class Costs
{
    private const int Characters = 2000, Calls = 20_000, ThreadClock = 3;
    private static readonly TimeSpan Budget = TimeSpan.FromMilliseconds(1);

    public static void Print()
    {
        var frames = new FrameContext();
        using var client = new AffectClient(new() { Server = "local", Context = frames });
        client.Poll(Budget);
        client.ApplyText(Player.VillageText);
        string[] names = new string[Characters];
        for (int i = 0; i < Characters; i++)
            client.Spawn(names[i] = $"npc{i}", "villager");
        string[] prices = Array.ConvertAll(names, name => $"price({name}, p1)");
        void Steal(int i) => client.Act("steal", by: "p1", to: names[i % Characters], seenBy: names[(i % 1000)..(i % 1000 + 4)]);

        Mean("idle_poll", _ => client.Poll(Budget));
        Mean("queue", Steal);
        Polls("backlog", client, frames);
        Mean("deed_and_poll", i =>
        {
            Steal(i);
            client.Poll(Budget);
        });
        Mean("eval", i => client.EvalAsync(prices[i % Characters]).Wait());

        using var everyone = client.Subscribe(who: null);
        Polls("snapshot", client, frames);
        for (int i = 0; i < Calls; i++)
            Steal(i);
        client.Advance(TimeSpan.FromDays(1));
        Polls("followed", client, frames);
    }

    private static void Polls(string name, AffectClient client, FrameContext frames)
    {
        var polls = new List<double>();
        for (bool more = true; more; frames.Run())
        {
            double began = Now();
            more = client.Poll(Budget);
            polls.Add(Now() - began);
        }
        polls.Sort();
        Console.WriteLine($"{name}_polls {polls.Count}");
        Console.WriteLine($"{name}_median {polls[polls.Count / 2]:F0}");
        Console.WriteLine($"{name}_max {polls[^1]:F0}");
    }

    private static void Mean(string name, Action<int> call)
    {
        double began = 0;
        for (int i = 0; i < 2 * Calls; i++)
        {
            if (i == Calls) // The first half warms up.
                began = Now();
            call(i);
        }
        Console.WriteLine($"{name} {(Now() - began) / Calls:F2}");
    }

    private static double Now()
    {
        long[] time = new long[2];
        _ = clock_gettime(ThreadClock, time);
        return time[0] * 1e6 + time[1] / 1e3;
    }

    [DllImport("libc.so.6")]
    private static extern int clock_gettime(int clock, [Out] long[] time);
}
