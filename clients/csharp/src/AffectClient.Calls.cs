using Affect.V1;

namespace Affect;

// The common events and questions. Queue, CallAsync and Open take all the others.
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
                AlsoBy = [.. alsoBy ?? []],
                To = Names(to),
                SeenBy = [.. seenBy ?? []],
                Intensity = intensity,
                Id = id,
                With = with,
                At = at,
            },
        });

    /// <summary>Queues an appraisal tag for a character or a group.</summary>
    public void Tag(string to, Tag tag, float? intensity = null, string by = "", string cause = "") =>
        Queue(new Event { Tag = new() { To = [to], Tags = [tag], Intensity = intensity, By = by, Cause = cause } });

    /// <summary>Queues gossip: one character tells each listener the best news that it lacks.</summary>
    public void Talk(string by, params string[] to) => Queue(new Event { Talk = new() { By = by, To = [.. to] } });

    /// <summary>Queues a new character.</summary>
    public void Spawn(string name, string archetype = "") =>
        Queue(new Event { Spawn = new() { Name = name, Profile = new() { Archetype = archetype } } });

    /// <summary>Queues a jump of the world's clock.</summary>
    public void Advance(TimeSpan time) => Queue(new Event { WaitMs = checked((ulong)time.TotalMilliseconds) });

    /// <summary>Sends events as one batch, and waits until they are on disk. The result lists refusals.</summary>
    public async Task<Published> PublishAsync(IEnumerable<Event> events, CancellationToken cancel = default) =>
        (await CallAsync(new() { Publish = new() { Events = [.. events] } }, cancel).ConfigureAwait(false)).Published!;

    /// <summary>As <see cref="Talk"/>, and gives what was said.</summary>
    public Task<List<Told>> TalkAsync(string by, IEnumerable<string> to, CancellationToken cancel = default) =>
        SayAsync(new() { Talk = new() { By = by, To = [.. to] } }, cancel);

    /// <summary>One character tells of that deed. Gives what was said to those for whom it was news.</summary>
    public Task<List<Told>> TellAsync(
        string id, string by, IEnumerable<string> to, CancellationToken cancel = default) =>
        SayAsync(new() { Tell = new() { Id = id, By = by, To = [.. to] } }, cancel);

    /// <summary>Creates the world, or replaces its definition.</summary>
    public async Task<Applied> ApplyAsync(Definition definition, CancellationToken cancel = default) =>
        (await CallAsync(new() { Apply = new() { Definition = definition } }, cancel).ConfigureAwait(false)).Applied!;

    /// <summary>Asks one question, and throws its error if it has one.</summary>
    public async Task<Answer> AskAsync(
        Question question, Detail detail = default, CancellationToken cancel = default)
    {
        var query = new Query { Questions = [question], Detail = detail };
        var answer = (await CallAsync(new() { Query = query }, cancel).ConfigureAwait(false)).Answers!.Items[0];
        return answer.Error is { } error ? throw new AffectException(error) : answer;
    }

    /// <summary>The value of an expression, such as <c>price(baker, p1)</c>.</summary>
    public async Task<Value> EvalAsync(string expression, CancellationToken cancel = default) =>
        (await AskAsync(new() { Expression = expression }, default, cancel).ConfigureAwait(false)).Value!;

    /// <summary>A character's state. <paramref name="toward"/> counts only the feelings toward that name.</summary>
    public async Task<CharacterState> StateAsync(
        string who, string toward = "", Detail detail = default, CancellationToken cancel = default) =>
        (await AskAsync(new() { Who = who, Toward = toward }, detail, cancel).ConfigureAwait(false)).State!;

    /// <summary>What a character thinks of a name, -1 to 1.</summary>
    public async Task<float> OpinionAsync(string who, string of, CancellationToken cancel = default) =>
        (await StateAsync(who, of, Detail.Brief, cancel).ConfigureAwait(false)).Opinion
        ?? throw new ArgumentException("an opinion is of some name", nameof(of));

    /// <summary>The ranked causes of its feelings, its mood and its opinion of <paramref name="of"/>.</summary>
    public async Task<Why> WhyAsync(string who, string of = "", CancellationToken cancel = default) =>
        (await AskAsync(new() { Why = who, Toward = of }, default, cancel).ConfigureAwait(false)).Why!;

    /// <summary>What a character remembers, newest first.</summary>
    public async Task<IReadOnlyList<Memory>> MemoriesAsync(
        string who, string about = "", string act = "", CancellationToken cancel = default)
    {
        var question = new Question { Memories = new() { Who = who, About = about, Act = act } };
        return (await AskAsync(question, default, cancel).ConfigureAwait(false)).Memories!.Items;
    }

    /// <summary>How a character feels, in words. The long form also has its parts as data.</summary>
    public async Task<Description> DescribeAsync(
        string who, string of = "", bool longForm = false, bool ratings = false, CancellationToken cancel = default)
    {
        var question = new Question { Describe = new() { Who = who, LongForm = longForm, Ratings = ratings }, Toward = of };
        return (await AskAsync(question, default, cancel).ConfigureAwait(false)).Description!;
    }

    /// <summary>The characters on all the pages of a list.</summary>
    public async Task<IReadOnlyList<CharacterState>> ListAsync(List list, CancellationToken cancel = default)
    {
        var next = Message.Parse<List>(list.ToBytes()); // A copy, whose cursor may move.
        var characters = new List<CharacterState>();
        do
        {
            var page = (await CallAsync(new() { List = next }, cancel).ConfigureAwait(false)).Listing!;
            characters.AddRange(page.Characters);
            next.Cursor = page.Cursor;
        }
        while (next.Cursor != 0);
        return characters;
    }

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
        var published = await PublishAsync([happening], cancel).ConfigureAwait(false);
        return published.Refusals.Count > 0 ? throw new AffectException(published.Refusals[0].Error!) : published.Told;
    }

    private static List<string> Names(string? name) => name == null ? [] : [name];
}
