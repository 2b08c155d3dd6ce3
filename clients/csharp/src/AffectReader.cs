using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    /// <summary>The questions to a world: as it is, for a client, or as it was, from <see cref="AffectClient.At"/>.</summary>
    public abstract class AffectReader
    {
        private protected AffectReader(Moment? moment) => Moment = moment;

        private Moment? Moment { get; }

        private protected abstract AffectClient Client { get; }

        /// <summary>Asks one question, and throws its error if it has one.</summary>
        public async Task<Answer> AskAsync(
            Question question, Detail detail = default, CancellationToken cancel = default)
        {
            var query = new Query { Questions = { question }, Detail = detail };
            var answer = (await ReadAsync(new() { Query = query }, cancel).ConfigureAwait(false)).Answers!.Items[0];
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
        public Task<IReadOnlyList<CharacterState>> ListAsync(List list, CancellationToken cancel = default) =>
            new Steps(Client, cancel).ListAsync(list, Moment);

        /// <summary>The world's definition; with <paramref name="cast"/>, with the characters that it has by then.</summary>
        public async Task<Definition> ExportAsync(bool cast = false, CancellationToken cancel = default) =>
            (await ReadAsync(new() { ExportWorld = new() { Cast = cast } }, cancel).ConfigureAwait(false)).Definition!;

        /// <summary>A hash of the world's state.</summary>
        public async Task<string> DigestAsync(CancellationToken cancel = default) =>
            (await ReadAsync(new() { Digest = new() }, cancel).ConfigureAwait(false)).Digest!;

        /// <summary>The whole world, for <see cref="AffectClient.RestoreAsync"/>.</summary>
        public Task<byte[]> SaveAsync(CancellationToken cancel = default) => new Steps(Client, cancel).SaveAsync(Moment);

        /// <summary>Makes an unsaved copy of the client's world, with all that its characters remember.</summary>
        public async Task<Applied> ForkAsync(string name, CancellationToken cancel = default)
        {
            var request = new Request { World = name, Apply = new() { From = Client.World, WithState = true } };
            return (await ReadAsync(request, cancel).ConfigureAwait(false)).Applied!;
        }

        private Task<Reply> ReadAsync(Request request, CancellationToken cancel)
        {
            request.At = Moment;
            return Client.CallAsync(request, cancel);
        }
    }
}
