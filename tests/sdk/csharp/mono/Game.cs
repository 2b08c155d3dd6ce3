using System;
using System.Security.Cryptography.X509Certificates;
using Affect;

/// <summary>`mono Game.exe SERVER CA_FILE` asks one question over TLS.</summary>
internal static class Game
{
    private static void Main(string[] args)
    {
        var options = new AffectOptions { Server = args[0], World = "w", Authority = new X509Certificate2(args[1]) };
        using (var client = new AffectClient(options))
        {
            client.ApplyAsync(new Affect.V1.Definition()).Wait();
            Console.WriteLine(client.EvalAsync("1 + 2").Result.Number);
        }
    }
}
