using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Affect;
using UnityEngine;

/// <summary>Does what Unity would do with the package. It runs in the project's folder.</summary>
internal static class Player
{
    public static string VillageText => File.ReadAllText("Assets/village.yaml");

    private static int Main(string[] args)
    {
        try
        {
            Action verb = args[0] switch
            {
                "play" => () => Play(args[1]),
                "save" => Save,
                "test" => Test,
                "costs" => Costs.Print,
                "forget" => Leaks.Forget,
                "reload" => Leaks.Reload,
                "abandon" => Leaks.Abandon,
                _ => throw new ArgumentException(args[0]),
            };
            verb();
            return 0;
        }
        catch (AffectException failure)
        {
            Console.WriteLine($"{failure.Code}: {failure.Message}");
            return 1;
        }
    }

    // The sample's scene, frame by frame until its Start has ended.
    private static void Play(string server)
    {
        var frames = new Frames();
        SynchronizationContext.SetSynchronizationContext(frames);
        MonoBehaviour.All.Add(new AffectHost { server = server, world = "village", worldFile = new(VillageText) });
        MonoBehaviour.All.Add(new Village());
        Send("Start");
        for (; frames.Running > 0; Thread.Sleep(5))
        {
            frames.Run();
            Send("LateUpdate");
        }
        frames.Run(); // Throws what Start threw.
        Send("OnDestroy");
        if (server != "local")
            Exit(0); // Mono 6.8's own shutdown can hang if a pool thread is just starting.
    }

    [DllImport("libc", EntryPoint = "_exit")]
    private static extern void Exit(int status);

    // The page's script for saves.
    private static void Save()
    {
        var (host, saves) = (new AffectHost { worldFile = new(VillageText) }, new Saves());
        MonoBehaviour.All.Add(host);
        void Show(string when) => Console.WriteLine($"{when} {host.Client.OpinionAsync("baker", "p1").Result < 0}");
        saves.Save();
        host.Client.Act("steal", by: "p1", to: "baker");
        Show("robbed");
        saves.Load();
        Show("loaded");
    }

    private static void Send(string message) => MonoBehaviour.All.ForEach(component =>
        component.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)?.Invoke(component, null));

    // For .NET, on which NUnit 2's own runner does not start.
    private static void Test()
    {
        foreach (var type in Assembly.LoadFrom("Library/Affect.Tests.dll").GetExportedTypes())
            foreach (var test in type.GetMethods().Where(method => method.DeclaringType == type))
            {
                test.Invoke(Activator.CreateInstance(type), null);
                Console.WriteLine($"passed {test.Name}");
            }
    }

    private sealed class Frames : SynchronizationContext
    {
        private readonly FrameContext posted = new();

        /// <summary>How many async void methods have not ended.</summary>
        public int Running { get; private set; }

        public override void Post(SendOrPostCallback d, object state) => posted.Post(d, state);

        public override void OperationStarted() => Running++;

        public override void OperationCompleted() => Running--;

        public override SynchronizationContext CreateCopy() => this;

        public void Run() => posted.Run();
    }
}
