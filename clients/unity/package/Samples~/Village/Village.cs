using System;
using System.Threading.Tasks;
using Affect;
using UnityEngine;

[RequireComponent(typeof(AffectHost))]
public sealed class Village : MonoBehaviour
{
    private AffectClient affect;

    private async void Start()
    {
        affect = GetComponent<AffectHost>().Client;
        affect.Queue(new() { Label = new() { Who = "p1", Label = "Sir Kay" } });

        // The callback runs on the main thread, so it may start an animation.
        var angry = affect.Watch("anger(baker, p1) > 0.1", fired =>
        {
            if (fired.Truth)
                Debug.Log("Tom shakes his fist.");
        });
        await angry.Ready;

        affect.Act("steal", by: "p1", to: "baker", with: "40 gold", seenBy: new[] { "miller", "guard" });
        while (!angry.IsTrue)
            await Task.Yield(); // Until the next frame.
        await VisitTom();

        affect.Advance(TimeSpan.FromDays(1));
        affect.Act("save_life", by: "p1", to: "mia", seenBy: new[] { "baker" });
        affect.Advance(TimeSpan.FromDays(3));
        await VisitTom();
    }

    private async Task VisitTom()
    {
        var price = await affect.EvalAsync("100 * price(baker, p1)");
        var words = await affect.DescribeAsync("baker", of: "p1");
        Debug.Log($"A cake costs {price.Number:F0} coins. {words.Text}");
    }
}
