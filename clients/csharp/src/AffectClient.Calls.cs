using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    // The common events, commands and streams. Queue, CallAsync and Open take all the others.
    public sealed partial class AffectClient
    {
        /// <summary>Queues a deed: one of the world's acts. Witnesses are characters and groups.</summary>
        public void Act(
            string act, string by, string? to = null, IEnumerable<string>? seenBy = null,
            float? intensity = null, string id = "", IEnumerable<string>? alsoBy = null, string with = "",
            string at = "") => Queue(new Event
            {
                Act = new()
                {
                    Act = act,
                    By = by,
                    AlsoBy = alsoBy?.ToList() ?? new(),
                    To = Names(to),
                    SeenBy = seenBy?.ToList() ?? new(),
                    Intensity = intensity,
                    Id = id,
                    With = with,
                    At = at,
                },
            });

        /// <summary>Queues an appraisal tag for a character or a group.</summary>
        public void Tag(string to, Tag tag, float? intensity = null, string by = "", string cause = "") =>
            Queue(new Event { Tag = new() { To = { to }, Tags = { tag }, Intensity = intensity, By = by, Cause = cause } });

        /// <summary>Queues gossip: one character tells each listener the best news that it lacks.</summary>
        public void Talk(string by, params string[] to) => Queue(new Event { Talk = new() { By = by, To = to.ToList() } });

        /// <summary>Queues a new character.</summary>
        public void Spawn(string name, string archetype = "") =>
            Queue(new Event { Spawn = new() { Name = name, Profile = new() { Archetype = archetype } } });

        /// <summary>Queues a jump of the world's clock.</summary>
        public void Advance(TimeSpan time) => Queue(new Event { WaitMs = checked((ulong)time.TotalMilliseconds) });

        /// <summary>Sends events as one batch, and waits until they are on disk. The result lists refusals.</summary>
        public async Task<Published> PublishAsync(IEnumerable<Event> events, CancellationToken cancel = default) =>
            (await CallAsync(new() { Publish = new() { Events = events.ToList() } }, cancel).ConfigureAwait(false)).Published!;

        /// <summary>As <see cref="Talk"/>, and gives what was said.</summary>
        public Task<List<Told>> TalkAsync(string by, IEnumerable<string> to, CancellationToken cancel = default) =>
            SayAsync(new() { Talk = new() { By = by, To = to.ToList() } }, cancel);

        /// <summary>One character tells of that deed. Gives what was said to those for whom it was news.</summary>
        public Task<List<Told>> TellAsync(
            string id, string by, IEnumerable<string> to, CancellationToken cancel = default) =>
            SayAsync(new() { Tell = new() { Id = id, By = by, To = to.ToList() } }, cancel);

        /// <summary>Creates the world, or replaces its definition.</summary>
        public async Task<Applied> ApplyAsync(Definition definition, CancellationToken cancel = default) =>
            (await CallAsync(new() { Apply = new() { Definition = definition } }, cancel).ConfigureAwait(false)).Applied!;

        /// <summary>Follows a character, a group or, with null, the whole world.</summary>
        public Subscription Subscribe(string? who, Action<Update>? onUpdate = null) =>
            Subscribe(new Subscribe { Who = Names(who) }, onUpdate);

        /// <summary>Follows characters, with a threshold, outputs or cues.</summary>
        public Subscription Subscribe(Subscribe subscribe, Action<Update>? onUpdate = null) =>
            Start(new Request { Subscribe = subscribe }, new Subscription(onUpdate));

        /// <summary>Follows the truth of an expression, or its word.</summary>
        public Watcher Watch(string expression, Action<Fired>? onFired = null) =>
            Watch(new Watch { Expression = expression }, onFired);

        /// <summary>Follows the truth of an expression, for each of some characters or with hysteresis.</summary>
        public Watcher Watch(Watch watch, Action<Fired>? onFired = null) =>
            Start(new Request { Watch = watch }, new Watcher(onFired));

        /// <summary>Follows who tells whom what. What is said during an outage is missed.</summary>
        public AffectFeed Overhear(Overhear overhear, Action<Overheard> onOverheard) =>
            Open(new Request { Overhear = overhear }, reply =>
            {
                if (reply.Overheard is { } heard && (heard.Told.Count > 0 || heard.Skipped > 0))
                    onOverheard(heard);
            });

        private async Task<List<Told>> SayAsync(Event happening, CancellationToken cancel)
        {
            var published = await PublishAsync(new[] { happening }, cancel).ConfigureAwait(false);
            return published.Refusals.Count > 0 ? throw new AffectException(published.Refusals[0].Error!) : published.Told;
        }

        private static List<string> Names(string? name) => name == null ? new() : new() { name };
    }
}
