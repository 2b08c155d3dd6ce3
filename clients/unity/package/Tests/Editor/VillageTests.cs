using System;
using System.Linq;
using Affect.V1;
using NUnit.Framework;

namespace Affect.Tests
{
    /// <summary>The same calls give the same village, in process and on a daemon.</summary>
    [TestFixture]
    public sealed class VillageTests
    {
        [Test]
        public void ItPlaysInProcess()
        {
            using var client = Games.Local(Games.Village);
            Rob(client);
            MakeAmends(client);
        }

        [Test]
        public void ItPlaysOnADaemon() => WithDaemon(daemon =>
        {
            using var local = Games.Local(Games.Village);
            daemon.RestoreAsync(local.SaveAsync().Get()).Get();
            Rob(daemon);
            MakeAmends(daemon);
        });

        [Test]
        public void ASaveGoesToADaemonAndBack() => WithDaemon(daemon =>
        {
            using AffectClient first = Games.Local(Games.Village), second = Games.Local();
            Rob(first);
            daemon.RestoreAsync(first.SaveAll()).Get();
            Assert.Throws<AffectException>(() => daemon.SaveAll());
            Assert.AreEqual(Feelings(first), Feelings(daemon));

            MakeAmends(daemon);
            MakeAmends(first);
            second.LoadAll(daemon.SaveAsync().Get());
            Assert.AreEqual(Feelings(first), Feelings(second));
        });

        [Test]
        public void LoadingASaveUndoesWhatCameAfterIt()
        {
            using var client = Games.Local(Games.Village);
            byte[] save = client.SaveAsync().Get();
            Rob(client);
            using var angry = client.Watch("anger(baker, p1) > 0.1");
            Games.Until(() => angry.IsTrue);

            Assert.Throws<AffectException>(() => client.RestoreAsync(save.AsMemory(0, save.Length / 2), replace: true).Get());
            Assert.Greater(client.Number("price(baker, p1)"), 1.05);

            client.RestoreAsync(save, replace: true).Get();
            Assert.AreEqual(1, client.Number("price(baker, p1)"));
            Games.Until(() => !angry.IsTrue);
        }

        private static void WithDaemon(Action<AffectClient> test)
        {
            using var daemon = Games.Remote();
            test(daemon);
            daemon.CallAsync(new() { DropWorld = new() }).Get();
        }

        private static string[] Feelings(AffectClient client) => new[] { "baker", "mia", "miller", "rival", "guard" }
            .Select(who => $"{client.OpinionAsync(who, "p1").Get():F4} {client.DescribeAsync(who, "p1").Get().Text}")
            .ToArray();

        private static void Rob(AffectClient client)
        {
            using var tom = client.Subscribe("baker");
            client.Queue(new() { Label = new() { Who = "p1", Label = "Sir Kay", Pronouns = Pronouns.He } });
            client.Act("steal", by: "p1", to: "baker", with: "40 gold", seenBy: new[] { "miller", "rival", "guard" });
            Games.Until(() => tom.IsLive && tom.Characters["baker"].Intensity > 0.1);
            Assert.Greater(client.Number("price(baker, p1)"), 1.05);
            Assert.AreEqual(1, client.Number("price(baker, p2)"));
            Assert.Less(client.OpinionAsync("guard", "p1").Get(), 0);
            Assert.AreEqual(0, client.OpinionAsync("hermit", "p1").Get());
        }

        private static void MakeAmends(AffectClient client)
        {
            client.Advance(TimeSpan.FromDays(1));
            client.Act("apologise", by: "p1", to: "baker");
            client.Advance(TimeSpan.FromHours(1));
            client.Act("save_life", by: "p1", to: "mia", seenBy: new[] { "baker" });
            client.Advance(TimeSpan.FromDays(3));
            Assert.Less(client.Number("price(baker, p1)"), 1);
            StringAssert.Contains("saved my daughter Mia's life", client.DescribeAsync("baker", "p1").Get().Text);
        }
    }
}
