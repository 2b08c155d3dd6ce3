using System;
using UnityEngine;

namespace Affect
{
    /// <summary>Owns a client, and polls it each frame. A local engine's worlds last as long as this does.</summary>
    [DisallowMultipleComponent]
    public sealed class AffectHost : MonoBehaviour
    {
        [Tooltip("local, for the engine in this process, or a daemon's HOST:PORT.")]
        public string server = "local";

        [Tooltip("The world's name. It may be empty while there is only one.")]
        public string world = "";

        [Tooltip("The world file that a local engine starts with.")]
        public TextAsset worldFile;

        [Tooltip("How many milliseconds of each frame a local engine may take.")]
        public float budgetMs = 1;

        private AffectClient client;

        /// <summary>For a daemon that has tokens. It is no field, so that no scene file holds it.</summary>
        public string Token { get; set; } = "";

        /// <summary>Made from the settings at its first use, which must be on the main thread.</summary>
        public AffectClient Client => client ??= Open();

        private AffectClient Open()
        {
            var opened = new AffectClient(new AffectOptions { Server = server, World = world, Token = Token });
            opened.Refused += (_, error) => Debug.LogError($"affectd refused an event: {error.Message}");
            opened.Noticed += (_, notice) => Debug.LogWarning($"affectd: {notice.Message}");
            try
            {
                opened.Poll(TimeSpan.Zero); // From now on, no other thread works the engine.
                if (opened.IsLocal && worldFile != null)
                    opened.ApplyText(worldFile.text);
                return opened;
            }
            catch
            {
                opened.Dispose();
                throw;
            }
        }

        // Late, so that this frame's events are applied in this frame. FromMilliseconds would round.
        private void LateUpdate() => client?.Poll(TimeSpan.FromTicks((long)(budgetMs * TimeSpan.TicksPerMillisecond)));

        private void OnDestroy() => client?.Dispose();
    }
}
