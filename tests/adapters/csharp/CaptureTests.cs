// Drives the C# client into the real program. Each public static method of CaptureTests is one test.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Threading;
using Broadscope;

internal static class Runner
{
    internal static readonly List<string> Warnings = new List<string>();
    internal static string Trace = "";

    internal static void Require(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException(what);
    }

    internal static Capture Open(Header header = null) => new Capture(Trace, header, Warnings.Add);

    // Returns the findings as JSON. The reader must take every line, and know every key.
    internal static string Check(int status)
    {
        var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("BROADSCOPE"), "check \"" + Trace + "\" --json")
        { RedirectStandardOutput = true, RedirectStandardError = true, UseShellExecute = false };
        using (Process program = Process.Start(start))
        {
            var errors = program.StandardError.ReadToEndAsync();
            string output = program.StandardOutput.ReadToEnd();
            program.WaitForExit();
            Require(program.ExitCode == status && !errors.Result.Contains("is not known"), "check gave " + errors.Result + output);
            return output;
        }
    }

    private static int Main(string[] arguments)
    {
        int failed = 0;
        MethodInfo[] tests = typeof(CaptureTests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo test in tests)
        {
            Trace = Path.Combine(arguments[0], test.Name + ".jsonl");
            Warnings.Clear();
            try { test.Invoke(null, null); }
            catch (TargetInvocationException error)
            {
                ++failed;
                Console.WriteLine(test.Name + " failed: " + error.InnerException);
            }
        }
        Console.WriteLine((tests.Length - failed) + " passed, " + failed + " failed");
        return failed == 0 ? 0 : 1;
    }
}

internal static class CaptureTests
{
    private const double NaN = double.NaN;

    public static void EveryKeyIsRead()
    {
        var header = new Header
        {
            Game = "All", Engine = "Mine 1", Masks = MaskRule.Both, YUp = true, SharedEdges = true, BothDirections = true,
            BeginEvents = true, EndEvents = true, PixelsPerUnit = 2, NodeSize = 64, Margin = 0.01, Lag = 1,
            World = (0.0, 0.0, 500.0, 500.0, Edges.Open), Never = { (Word.Static, Word.Static) }, Expect = { ("ball", "wall") },
            Layers = { "world" }, Interactions = { ("ball", "wall") }, Types = { ("ball", "#56b4e9", false) },
        };
        Shape cart = Shape.Of(Shape.Rect(4, 2, 0, 0, 0.5), Shape.Capsule(0, 0, 1, 1, 1), Shape.Polygon(new double[] { 0, 0, 2, 0, 0, 2 }));
        using (Capture capture = Runner.Open(header))
        {
            capture.Object("ball", "ball", Shape.Circle(5), 10, 10).Box(5, 5, 10, 10).Name("Ball").Body(Body.Dynamic).Velocity(0, 0)
                .Category(1).Mask(-1).Group(-2).Drawn(5, 5, 10, 10).From(10, 10).Value("hp", 3).Value("ok", true).Value("state", "run");
            capture.Box(7, "wall", 0, 14, 40, 10).Body(Body.Static).PartOf("level").Asleep().Never((Word.Kinematic, Word.Sensor));
            capture.Object("cart", "cart", cart, 200, 200, 1).Sensor().Blind("why").Deaf("why").OneWay().Partial().Jumped();
            capture.Object("hill", "wall", Shape.Chain(new double[] { 0, 0, 9, 0, 9, 9 }, true), 300, 300).Off("why");
            capture.Pair("ball", 7);
            capture.Candidate("ball", 7);
            capture.Ignore("ball", "hill", "why");
            capture.Contact("ball", 7).Normal(0, 1).Point(9, 14).Point(11, 14).Depth(1).Impulse(2).Held().Sensor().At(1, 1, 0, 2, 2, 0);
            capture.Begin("ball", 7);
            capture.Ray(30, 0, 30, 40).Name("down").Mask(1).Hit(7).Skip("ball");
            capture.QueryBox(100, 100, 5, 5).Missed();
            capture.QueryShape(Shape.Circle(1), 10, 8).Hits(new[] { "ball" });
            capture.DrawLine(0, 0, 1, 1, "#ff0000");
            capture.DrawText("here", 1, 1);
            capture.DrawShape(cart, 1, 1);
            capture.Dirty(0, -1);
            capture.Pcl(0, 0, new object[] { "ball", 7 }, true);
            capture.PoolCapacity("gun", 2);
            capture.PoolFire("gun", 0, "ball");
            capture.PoolRefuse("gun");
            capture.Note("boss");
            capture.Timing("collide", 0.4);
            capture.EndFrame(0.02);
            capture.End("ball", 7);
            capture.PoolFree("gun", 0, Freed.Expired);
            capture.Interactions(("ball", "cart"));
            capture.EndFrame();
        }
        Runner.Check(0);
        Runner.Require(Runner.Warnings.Count == 0, string.Join("\n", Runner.Warnings));
        string text = File.ReadAllText(Runner.Trace);
        const string keys = "game engine masks yUp sharedEdges bothDirections pixelsPerUnit nodeSize margin lag world never expect layers " +
            "interactions types colour events keep gone dt shape at radians box name body velocity category mask group drawn from values " +
            "partOf asleep sensor blind deaf oneWay partial jumped off pairs candidates ignored contacts normal points depth impulse held " +
            "begin end ray hit hits skip line text dirty pcls rebuilt capacity fire free why refuse notes timings loop radius";
        foreach (string key in keys.Split(' ')) Runner.Require(text.Contains("\"" + key + "\":"), key + " is not written");
    }

    public static void AMistakeGetsItsCause()
    {
        Environment.SetEnvironmentVariable("BROADSCOPE_TARGET", Runner.Trace);
        Environment.SetEnvironmentVariable("BROADSCOPE_EXPECT", "player:coin");
        using (var capture = new Capture())
        {
            for (int x = 0; x < 30; ++x)
            {
                capture.Box("p", "player", x, 0, 10, 10).Category(1).Mask(1);
                capture.Object("c", "coin", Shape.Circle(3), 25, 5).Category(2).Mask(2);
                capture.EndFrame();
            }
        }
        Environment.SetEnvironmentVariable("BROADSCOPE_TARGET", null);
        Environment.SetEnvironmentVariable("BROADSCOPE_EXPECT", null);
        string findings = Runner.Check(1);
        Runner.Require(findings.Contains("\"filtered\"") && findings.Contains("\"mask\""), findings);
    }

    public static void OnlyChangesAreSent()
    {
        using (Capture capture = Runner.Open())
        {
            for (int frame = 0; frame < 4; ++frame)
            {
                capture.Box("still", "wall", 50, 0, 1, 1);
                capture.Box("a", "ball", Math.Min(frame, 1), 0, 1, 1).Off(frame == 0 ? "why" : "").Jumped(frame == 1 || frame == 2);
                if (frame == 0) capture.Box("b", "ball", 9, 9, 1, 1);
                capture.EndFrame(1);
            }
        }
        string[] lines = File.ReadAllLines(Runner.Trace).Select(line => line.Replace('"', '\'')).ToArray();
        Runner.Require(lines[2] == "{'frame':1,'dt':1,'keep':true,'gone':['b'],'objects':[{'id':'a','box':[1,0,1,1],'off':null,'jumped':true}]}", lines[2]);
        Runner.Require(lines[3] == "{'frame':2,'dt':1,'keep':true,'objects':[{'id':'a','jumped':true}]}", lines[3]);
        Runner.Require(lines[4] == "{'frame':3,'dt':1,'keep':true,'objects':[]}", lines[4]);
        Runner.Check(0);
    }

    public static void TheCultureDoesNotMatter()
    {
        var strange = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        strange.NumberFormat.NumberDecimalSeparator = ",";
        strange.NumberFormat.NegativeSign = "\u2212";
        var traces = new HashSet<string>();
        foreach (CultureInfo culture in new[] { strange, CultureInfo.InvariantCulture })
        {
            Thread.CurrentThread.CurrentCulture = culture;
            using (Capture capture = Runner.Open(new Header { Margin = 0.25 }))
            {
                capture.Object(-3, "ball", Shape.Circle(1.5), -2.5, -1e-7).Group(-1).Value("v", -4);
                capture.Dirty(-1, -2);
                capture.EndFrame();
            }
            traces.Add(File.ReadAllText(Runner.Trace));
        }
        Runner.Require(traces.Count == 1 && traces.First().Contains("\"-3\""), string.Join("", traces));
    }

    public static void ABadValueCostsOnlyThatValue()
    {
        var header = new Header
        {
            Game = null, Masks = (MaskRule)9, PixelsPerUnit = NaN, NodeSize = 0, Margin = -1, Lag = 61, World = (0.0, 0.0, 0.0, NaN, (Edges)7),
            Never = { ((Word)8, Word.Static) }, Expect = { (null, "") }, Types = { (null, null, false), ("a", "red", false), ("a", "", true) },
        };
        header.Layers.AddRange(new string[65]);
        const string odd = "\"\\\0\n\v\u2028 \ud83d";
        using (var capture = new Capture(Runner.Trace, header, text => { Runner.Warnings.Add(text); throw new IOException(); }))
        {
            for (int i = 0; i < 300; ++i) capture.Box(i, "type" + i, i * 10, 100, 1, 1);
            capture.Box(odd, null, 0, 0, 1, 1).Name(odd).Body((Body)5).Never(null).Velocity(NaN, 1e300).Value(odd, NaN).Value(odd, null);
            capture.Box(null, "a", 0, 0, 1, 1).Name("nobody");
            capture.Box(new Touchy(), "a", 0, 0, 1, 1);
            capture.Pair(null, "");
            capture.Ignore(1, 2, null);
            capture.Contact(null, 1).Point(0, 0);
            capture.Contact(1, 2).Normal(NaN, NaN).Depth(double.PositiveInfinity);
            capture.Begin(1, null);
            capture.Ray(NaN, 0, 0, 0).Hits(new[] { 1 }).Hit(null).Skip(null);
            capture.QueryBox(-50, -50, 1, 1).Hits(Failing()).Hits<object>(null);
            capture.QueryShape(null, 0, 0).Hit(1);
            foreach (Shape shape in BadShapes()) capture.DrawShape(shape, 0, 0);
            capture.DrawText(null, 0, 0, "#12345g");
            capture.Dirty(int.MinValue, 0);
            capture.Pcl<int>(0, 0, null);
            capture.PoolCapacity("gun", int.MaxValue);
            capture.PoolFire("gun", -1, null);
            capture.PoolFree(null, 0, (Freed)9);
            for (int i = 0; i < 300; ++i) capture.PoolCapacity("pool" + i, 1);
            capture.Note(odd);
            capture.Timing(null, NaN);
            capture.Interactions(null);
            capture.EndFrame(-1);
        }
        Runner.Check(0);
        Runner.Require(Runner.Warnings.Count >= 20 && Runner.Warnings.Distinct().Count() == Runner.Warnings.Count, string.Join("\n", Runner.Warnings));
        Runner.Require(File.ReadAllText(Runner.Trace).Contains("{\"id\":\"299\""), "a good object was lost");
    }

    public static void TheGamesOwnFaultsAreReported()
    {
        using (Capture capture = Runner.Open())
        {
            for (int frame = 0; frame < 2; ++frame)
            {
                for (int i = 0; i <= frame; ++i) capture.Box("twin", "a", 0, 0, 1, 1);
                capture.Object("broken", "a", Shape.Circle(NaN), 50, 50);
                capture.Object("spun", "a", Shape.Circle(1), 90, 90, NaN);
                capture.EndFrame();
            }
        }
        string findings = Runner.Check(1);
        Runner.Require(new[] { "twin", "broken", "spun" }.All(findings.Contains), findings);
    }

    public static void IdsStayWithTheirObjects()
    {
        var kept = new List<int>();
        using (Capture capture = Runner.Open())
        {
            for (int frame = 0; frame < 3; ++frame)
            {
                capture.Box(kept, "kept", 0, 0, 1, 1);
                capture.Box((1, 2), "struct", 10, 0, 1, 1);
                capture.Box(new object(), "fleeting", 20, 0, 1, 1);
                capture.EndFrame();
                kept.Add(frame);
                GC.Collect();
            }
        }
        string last = File.ReadAllLines(Runner.Trace).Last();
        Runner.Require(last.Contains("\"gone\":[\"Object-4\"],\"objects\":[{\"id\":\"Object-5\"") && !last.Contains("kept") && !last.Contains("struct"), last);
    }

    public static void ABadTargetOnlyWarns()
    {
        string[] targets = { Runner.Trace + "/no/folder", "a\0b", "tcp:0", "tcp:99999999999", "tcp:name.invalid:1", "tcp:1:2:3", "tcp:1.2:80" };
        foreach (string target in targets)
        {
            using (var capture = new Capture(target, null, Runner.Warnings.Add))
            {
                capture.Box(1, "a", 0, 0, 1, 1).Name("a");
                capture.EndFrame();
                Runner.Require(!capture.Recording, target);
            }
        }
        Runner.Require(Runner.Warnings.Count == targets.Length, string.Join("\n", Runner.Warnings));
    }

    public static void AViewerMayComeLateAndAgain()
    {
        using (Socket door = BoundSocket())
        using (var capture = new Capture("tcp:" + ((IPEndPoint)door.LocalEndPoint).Port))
        {
            PlayUntil(capture, 1, () => !capture.Recording);
            door.Listen(1);
            for (int viewer = 0; viewer < 2; ++viewer)
            {
                PlayUntil(capture, 1, () => capture.Recording);
                using (var lines = new StreamReader(new NetworkStream(door.Accept(), true)))
                {
                    Play(capture, 1);
                    Runner.Require(lines.ReadLine().Contains("broadscope-trace"), "the header is missing");
                    string first = lines.ReadLine();
                    Runner.Require(first.Contains("\"type\"") && !first.Contains("keep"), first);
                }
                PlayUntil(capture, 1, () => !capture.Recording);
            }
        }
    }

    public static void AStuckViewerCostsWholeFrames()
    {
        using (Socket door = BoundSocket())
        {
            door.Listen(1);
            var capture = new Capture("tcp:127.0.0.1:" + ((IPEndPoint)door.LocalEndPoint).Port);
            using (var stream = new NetworkStream(door.Accept(), true))
            using (FileStream file = File.Create(Runner.Trace))
            {
                PlayUntil(capture, 20, () => !capture.Recording);
                Play(capture, 20);
                var copying = stream.CopyToAsync(file);
                PlayUntil(capture, 20, () => capture.Recording);
                Play(capture, 20);
                capture.Dispose();
                copying.Wait();
            }
        }
        Runner.Require(File.ReadLines(Runner.Trace).Count(line => line.Contains("\"type\"")) >= 2, "no whole frame follows the gap");
        Runner.Check(0);
    }

    // The port is this test's own, and refuses connections until Listen is called.
    private static Socket BoundSocket()
    {
        var socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        socket.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        return socket;
    }

    private static void Play(Capture capture, int objects)
    {
        for (int i = 0; i < objects; ++i) capture.Box(i, "a", i * 10, 0, 1, 1);
        if (objects > 1) capture.Note(new string('x', 100000));
        capture.EndFrame();
    }

    private static void PlayUntil(Capture capture, int objects, Func<bool> isDone)
    {
        for (int frame = 0; !isDone(); ++frame)
        {
            Runner.Require(frame < 20000, "it never happened");
            Play(capture, objects);
            Thread.Sleep(1);
        }
    }

    private static Shape[] BadShapes() => new[]
    {
        Shape.Circle(-1), Shape.Rect(1, NaN), Shape.Capsule(0, 0, 1e8, 0, 1), Shape.Polygon(null), Shape.Polygon(new double[4]),
        Shape.Chain(new double[5]), Shape.Chain(new double[20002]), Shape.Of(), Shape.Of(Shape.Circle(1), null),
        Shape.Of(Enumerable.Repeat(Shape.Circle(1), 257).ToArray()),
    };

    private static IEnumerable<int> Failing()
    {
        yield return 1;
        throw new InvalidOperationException();
    }

    private struct Touchy
    {
        public override int GetHashCode() => throw new NotSupportedException();
        public override bool Equals(object other) => throw new NotSupportedException();
    }
}
