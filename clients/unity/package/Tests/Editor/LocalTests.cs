using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;
using NUnit.Framework;

namespace Affect.Tests
{
    /// <summary>The engine in the game's own process.</summary>
    [TestFixture]
    public sealed class LocalTests
    {
        private const string Ann = "{world: w, clock: manual, characters: {ann: {}}}";

        [Test]
        public void AnAnswerIsThereWhenTheCallReturns()
        {
            using var client = Games.Local(Ann);
            client.Tag("ann", Tag.GoodEvent);
            var joy = client.EvalAsync("joy(ann)");
            Assert.IsTrue(joy.IsCompleted);
            Assert.Greater(joy.Result.Number.Value, 0);
        }

        [Test]
        public void OnceItIsPolledOnlyPollsDoTheWork()
        {
            var frames = new FrameContext();
            using var client = Games.Local(Ann, frames);
            client.Poll(Games.Frame);
            using var glad = client.Watch("joy(ann) > 0");
            client.Tag("ann", Tag.GoodEvent);
            Thread.Sleep(50);
            frames.Run();
            Assert.IsFalse(glad.IsLive);
            Assert.IsFalse(client.Poll(TimeSpan.MaxValue));
            frames.Run();
            Assert.IsTrue(glad.IsTrue);
        }

        [Test]
        public void OneSubscriptionHasEachPlayersPrice()
        {
            var frames = new FrameContext();
            using var client = Games.Local(Games.Village, frames);
            byte[] innocent = client.SaveAll();
            using var market = client.Subscribe(new Subscribe { TowardAnyone = true, Outputs = { "price" } });
            double PriceFor(string player)
            {
                client.Poll(TimeSpan.MaxValue);
                frames.Run();
                return market.Output("price", "baker", player).Number.Value;
            }
            client.Act("steal", by: "thief", to: "baker");
            Assert.Greater(PriceFor("thief"), 1.05);
            Assert.AreEqual(1, PriceFor("stranger"));
            client.LoadAll(innocent);
            Assert.AreEqual(1, PriceFor("thief"));
        }

        [Test]
        public void APollLeavesWhatIsOverItsBudget()
        {
            using var client = Games.Local(Ann);
            client.Poll(Games.Frame);
            for (int i = 0; i < 50_000; i++)
                client.Advance(TimeSpan.FromMilliseconds(1));
            Assert.IsTrue(client.Poll(Games.Frame));
            Assert.Greater(client.Unanswered, 0);
            while (client.Poll(-Games.Frame)) // A frame that is late already still gets on.
            {
            }
            Assert.AreEqual(0, client.Unanswered);
            Assert.AreEqual(50_000, Now(client));
        }

        [Test]
        public void ARunningClockFiresAWatchWithoutPolls()
        {
            using var client = Games.Local("{world: w, characters: {ann: {}}}");
            client.Tag("ann", Tag.GoodEvent);
            using var glad = client.Watch("joy(ann) > 0.01");
            Games.Until(() => glad.IsTrue);
            client.Queue(new() { Clock = new() { Scale = 10_000 } });
            Games.Until(() => !glad.IsTrue);
        }

        [Test]
        public void MoreRefusalsThanMayWaitAllArriveInOrder()
        {
            var (frames, refused) = (new FrameContext(), new List<string>());
            using var client = Games.Local(Ann, frames);
            client.Refused += (happening, _) => refused.Add(happening.Tag.To[0]);
            var strangers = Enumerable.Range(0, 1500).Select(i => $"nobody{i}").ToList();
            foreach (string name in strangers)
            {
                client.Tag(name, Tag.GoodEvent);
                client.Poll(Games.Frame);
                client.FlushAsync();
            }
            Games.Until(() =>
            {
                frames.Run();
                return !client.Poll(Games.Frame) && refused.Count == strangers.Count;
            });
            Assert.AreEqual(strangers, refused);
        }

        [Test]
        public void AMistakeInTheTextIsNamedAndChangesNothing()
        {
            using var client = Games.Local(Ann);
            string before = client.DigestAsync().Get();
            var mistake = Assert.Throws<AffectException>(() => client.ApplyText("world: w\ncharacters:\n  zoë: {archetipe: a}"));
            StringAssert.Contains("archetipe", mistake.Message);
            foreach (string text in new[] { "", "{", "\0", "- 1" })
                Assert.IsNotEmpty(Assert.Throws<AffectException>(() => client.ApplyText(text)).Message);
            Assert.AreEqual(before, client.DigestAsync().Get());
        }

        [Test]
        public void NewTextKeepsWhatHasHappened()
        {
            using var client = Games.Local(Ann);
            client.Tag("ann", Tag.GoodEvent);
            client.Spawn("bob");
            client.ApplyText("\uFEFF{\"world\": \"w\", \"clock\": \"manual\", \"characters\": {\"ann\": {}, \"zoë\": {}}}");
            Assert.Greater(client.Number("joy(ann)"), 0);
            Assert.AreEqual(new[] { "ann", "bob", "zoë" }, client.ListAsync(new()).Get().Select(each => each.Name).OrderBy(name => name));
        }

        [Test]
        public void ASaveOfManyPiecesLoadsIntoAnotherEngine()
        {
            using AffectClient first = Games.Local(Ann), second = Games.Local();
            var random = new Random(1); // Names that do not compress.
            for (int i = 0; i < 150_000; i++)
                first.Spawn(string.Concat(Enumerable.Range(0, 60).Select(_ => (char)('a' + random.Next(26)))));
            byte[] save = first.SaveAsync().Get();
            Assert.Greater(save.Length, 4 << 20);
            second.RestoreAsync(save).Get();
            Assert.AreEqual(first.DigestAsync().Get(), second.DigestAsync().Get());
        }

        [Test]
        public void OneSaveHoldsEveryWorld()
        {
            using AffectClient first = Games.Local(Ann), second = Games.Local(Ann);
            using var glad = second.Watch("joy(ann) > 0");
            first.Tag("ann", Tag.GoodEvent);
            first.ApplyText("world: other");
            byte[] save = first.SaveAll();
            foreach (byte[] broken in new[] { save.Take(save.Length - 1).ToArray(), new byte[40], new byte[0], null })
                Assert.Throws<AffectException>(() => second.LoadAll(broken));
            Assert.AreEqual(0, second.Number("joy(ann)"));

            second.LoadAll(save);
            Games.Until(() => glad.IsTrue);
            Assert.AreEqual(2, second.CallAsync(new() { ListWorlds = new() }).Get().Worlds.Items.Count);
        }

        [Test]
        public void ThreadsMayCallWhileAnotherDisposes()
        {
            var client = Games.Local(Ann);
            var glad = client.Watch("joy(ann) > 0");
            int answers = 0;
            void Play()
            {
                for (; ; Interlocked.Increment(ref answers))
                {
                    client.Tag("ann", Tag.GoodEvent);
                    client.Poll(Games.Frame);
                    Assert.Greater(client.Number("joy(ann)"), 0);
                }
            }
            var players = Enumerable.Range(0, 3).Select(_ => Task.Run(() => Assert.Throws<ObjectDisposedException>(Play))).ToList();
            Games.Until(() => Volatile.Read(ref answers) > 1000);
            client.Dispose();
            players.ForEach(player => player.Get());

            client.Dispose();
            glad.Dispose();
            Assert.IsFalse(client.Poll(Games.Frame) || client.IsConnected);
            Assert.Throws<ObjectDisposedException>(() => client.ApplyText(Ann));
        }

        [Test]
        public void WhatOnlyADaemonHasIsAnError()
        {
            using var client = Games.Local(Ann);
            Assert.Throws<AffectException>(() => client.UndoRewindAsync().Get());
            Assert.AreEqual(0, client.Number("joy(ann)"));
        }

        private static ulong Now(AffectClient client) =>
            client.CallAsync(new() { List = new() }).Get().Listing.TimeMs;
    }
}
