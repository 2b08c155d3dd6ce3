using Affect;
using Affect.V1;

await using var client = new AffectClient(new() { Server = args[0], World = "smithy" });
client.Refused += (_, error) => Console.WriteLine($"refused: {error.Message}");

// A real game's world comes from a file, by `affect apply`.
await client.ApplyAsync(new()
{
    Characters = { ["smith"] = new() },
    Acts = { ["steal"] = new() { Effect = -0.6f, Breaks = "property" } },
    Outputs = { ["price"] = "10 - 5 * opinion(self, other)" },
});

using var angry = client.Watch("anger(smith, robin) > 0.1", fired => Console.WriteLine($"angry: {fired.Truth}"));
await angry.Ready;

client.Act("steal", by: "robin", to: "smith"); // Returns at once.

Value price = await client.EvalAsync("price(smith, robin)");
Console.WriteLine($"a sword costs Robin {price.Number:F0} coins");
foreach (Memory memory in await client.MemoriesAsync("smith"))
    Console.WriteLine(memory.Text);
await client.FlushAsync();
