using System;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Affect;
using Affect.V1;

/// <summary>Engines that nobody disposes. Each verb prints the C heap's bytes after each of its rounds.</summary>
internal static class Leaks
{
    private const int Rounds = 6;
    private static AffectClient kept;

    /// <summary>The garbage collector finds them.</summary>
    public static void Forget() => Repeat(() =>
    {
        var thread = new Thread(() => Crowd().Poll(TimeSpan.Zero)); // Mono would find it on this one's stack.
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
    });

    /// <summary>Their domain unloads, as in Unity's editor when a script changes.</summary>
    public static void Reload() => Repeat(() =>
    {
        var domain = AppDomain.CreateDomain("scripts");
        domain.ExecuteAssembly(Assembly.GetExecutingAssembly().Location, new[] { "abandon" });
        AppDomain.Unload(domain);
    });

    /// <summary>Leaves one at work on the thread pool.</summary>
    public static void Abandon()
    {
        kept = Crowd();
        kept.Subscribe(who: null);
        for (int i = 0; i < 200; i++)
            kept.Tag("crowd", Tag.GoodEvent);
        Thread.Sleep(20);
    }

    private static AffectClient Crowd()
    {
        var client = new AffectClient(new() { Server = "local" });
        client.ApplyText("{world: w, groups: {crowd: {}}, archetypes: {one: {groups: [crowd]}}}");
        for (int i = 0; i < 20_000; i++)
            client.Spawn($"npc{i}", "one");
        client.Tag("crowd", Tag.GoodEvent);
        client.EvalAsync("joy(npc0)").Wait();
        return client;
    }

    private static void Repeat(Action round)
    {
        long before = HeapBytes();
        using (Crowd())
            Console.WriteLine(HeapBytes() - before); // First, what one engine takes.
        for (int i = 0; i < Rounds; i++)
        {
            round();
            Console.WriteLine(HeapBytes());
        }
    }

    private static long HeapBytes() => mallinfo2() is var heap ? heap.Mapped + heap.InUse : 0;

    [DllImport("libc.so.6")]
    private static extern Heap mallinfo2();

    [StructLayout(LayoutKind.Sequential)]
    private readonly struct Heap
    {
        public readonly long Arena, FreeChunks, FastChunks, Maps, Mapped, Unused, FastBytes, InUse, Free, Top;
    }
}
