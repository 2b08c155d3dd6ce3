using System;
using System.Collections.Generic;
using System.Linq;

// Our stand-in for the few parts of Unity that the package and its sample use.
namespace UnityEngine
{
    public abstract class MonoBehaviour
    {
        /// <summary>Not Unity's: the components of the scene's only object.</summary>
        public static readonly List<MonoBehaviour> All = new();

        public T GetComponent<T>() => All.OfType<T>().FirstOrDefault();
    }

    public sealed class TextAsset
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public static class Application
    {
        public static string persistentDataPath => ".";
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);

        public static void LogWarning(object message) => Log($"warning: {message}");

        public static void LogError(object message) => Log($"error: {message}");
    }

    /// <summary>Here only because its name clashes with one of ours.</summary>
    public sealed class Event
    {
    }

    public sealed class DisallowMultipleComponent : Attribute
    {
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent)
        {
        }
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip)
        {
        }
    }
}
