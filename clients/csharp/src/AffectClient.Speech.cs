using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Affect.V1;

namespace Affect
{
    // From a language model's reading of a line of talk to a deed. The engine makes the checks.
    public sealed partial class AffectClient
    {
        /// <summary>By it, a language model turns a line of talk into one of the world's spoken acts.</summary>
        public async Task<SpeechTool> SpeechToolAsync(CancellationToken cancel = default) =>
            (await AskAsync(new() { SpeechTool = true }, default, cancel).ConfigureAwait(false)).SpeechTool!;

        /// <summary>
        /// Checks the model's <paramref name="arguments"/> for that tool, which are JSON text, and publishes their
        /// deed. Gives the deed, or null if the model found no act in the line.
        /// </summary>
        public async Task<Deed?> ReportSpeechAsync(
            string arguments, string by, string to, IEnumerable<string>? seenBy = null,
            CancellationToken cancel = default)
        {
            var speech = new Speech { Arguments = arguments, By = by, To = Names(to), SeenBy = seenBy?.ToList() ?? new() };
            var deed = (await AskAsync(new() { Speech = speech }, default, cancel).ConfigureAwait(false)).Speech!;
            if (deed.Act == "")
                return null;
            await SayAsync(new() { Act = deed }, cancel).ConfigureAwait(false);
            return deed;
        }
    }
}
