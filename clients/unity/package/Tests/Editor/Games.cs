using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using NUnit.Framework;

namespace Affect.Tests
{
    /// <summary>What the tests share. They block on tasks, so no client has Unity's context.</summary>
    internal static class Games
    {
        public static readonly TimeSpan Frame = TimeSpan.FromMilliseconds(1);
        private static readonly TimeSpan Patience = TimeSpan.FromSeconds(30);

        // Unity maps this path to wherever the package lies.
        public static string Village =>
            File.ReadAllText(Path.Combine(Path.GetFullPath("Packages/com.affectd.client"), "Samples~/Village/village.yaml"));

        public static AffectClient Local(string worldText = null, FrameContext frames = null)
        {
            var client = new AffectClient(new() { Server = "local", Context = frames });
            if (worldText != null)
                client.ApplyText(worldText);
            return client;
        }

        /// <summary>For a world that nobody else has, on the daemon that AFFECT_TEST_SERVER names.</summary>
        public static AffectClient Remote()
        {
            string server = Environment.GetEnvironmentVariable("AFFECT_TEST_SERVER");
            if (string.IsNullOrEmpty(server))
                Assert.Ignore("Set AFFECT_TEST_SERVER to a daemon's HOST:PORT.");
            return new AffectClient(new() { Server = server, World = $"test_{Guid.NewGuid():N}", Context = null });
        }

        public static T Get<T>(this Task<T> task)
        {
            Assert.AreEqual(0, Task.WaitAny(new Task[] { task }, Patience), "no answer came");
            return task.GetAwaiter().GetResult();
        }

        public static double Number(this AffectClient client, string expression) =>
            client.EvalAsync(expression).Get().Number.Value;

        public static void Until(Func<bool> condition)
        {
            for (var clock = Stopwatch.StartNew(); !condition(); Thread.Sleep(1))
                Assert.Less(clock.Elapsed, Patience, "it did not happen");
        }
    }
}
