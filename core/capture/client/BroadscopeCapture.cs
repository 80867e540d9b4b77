// Sends a game's shapes and pairs to Broadscope, or to a file that it can open.
//
//     var capture = new Broadscope.Capture();        // once
//     capture.Box(enemy, "enemy", x, y, w, h);       // on each frame, for each object
//     capture.Pair(enemy, player);                   // for each pair that the game found
//     capture.EndFrame();
//
// No call throws, and none waits for the viewer: while it is slow or absent, whole frames are dropped. A bad value is
// left out with a warning. Use a capture from one thread at a time. This file needs C# 7 and .NET Standard 2.0.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Runtime.CompilerServices;
using System.Text;

namespace Broadscope
{
    /// <summary>What the pairs of a frame are.</summary>
    public enum PairsAre { Overlaps, Candidates, Begins }

    /// <summary>Whether either or both of two objects' masks must accept the other's category.</summary>
    public enum MaskRule { Either, Both }

    /// <summary>How an object is moved.</summary>
    public enum Body { Static, Kinematic, Dynamic }

    /// <summary>A word of a list of what is never tested: a kind of body, or a sensor.</summary>
    public enum Word { Static, Kinematic, Dynamic, Sensor }

    /// <summary>What happens at the edges of the world.</summary>
    public enum Edges { Open, Bounce, Wrap }

    /// <summary>Why a pool's slot was freed.</summary>
    public enum Freed { Hit, Offscreen, Expired, Recycled }

    /// <summary>The rules of the game. Each member is the trace header's key of the same name.</summary>
    public sealed class Header
    {
        public string Game { get; set; } = "";
        public string Engine { get; set; } = "";
        public PairsAre PairsAre { get; set; }
        public MaskRule Masks { get; set; }
        public bool YUp { get; set; }
        public bool SharedEdges { get; set; }
        public bool BothDirections { get; set; }
        public bool BeginEvents { get; set; }
        public bool EndEvents { get; set; }
        public double PixelsPerUnit { get; set; } = 1;
        public double? NodeSize { get; set; }
        public double Margin { get; set; }
        public int Lag { get; set; }
        public (double X, double Y, double Width, double Height, Edges Edges)? World { get; set; }
        public List<(Word, Word)> Never { get; } = new List<(Word, Word)>();
        public List<(string, string)> Expect { get; } = new List<(string, string)>();
        public List<string> Layers { get; } = new List<string>();

        /// <summary>The pairs of types that collide. While it is empty, all do.</summary>
        public List<(string, string)> Interactions { get; } = new List<(string, string)>();

        /// <summary>A colour is like "#56b4e9", or empty.</summary>
        public List<(string Name, string Colour, bool Swept)> Types { get; } = new List<(string, string, bool)>();
    }

    /// <summary>A shape about an object's origin. It never changes, so make it once and use it on every frame.</summary>
    public sealed class Shape
    {
        /// <summary>The most shapes that <see cref="Of"/> can join.</summary>
        public const int MostPieces = 256;

        /// <summary>The most points of a polygon or a chain.</summary>
        public const int MostPoints = 10000;

        private readonly string pieces;
        private readonly int count;

        private Shape(string pieces, int count, string problem)
        {
            this.pieces = pieces;
            this.count = count;
            Problem = problem;
            Text = count == 1 ? pieces : "[" + pieces + "]";
        }

        /// <summary>What is wrong with the shape. It is empty if nothing is.</summary>
        public string Problem { get; }

        internal string Text { get; }

        public static Shape Circle(double radius, double centreX = 0, double centreY = 0) =>
            Piece(Fits(radius, 0) && Fits(centreX) && Fits(centreY),
                  "\"circle\":" + Json.Number(radius) + ",\"centre\":" + Json.Numbers(centreX, centreY), 0);

        public static Shape Rect(double width, double height, double centreX = 0, double centreY = 0, double radius = 0) =>
            Piece(Fits(width, 0) && Fits(height, 0) && Fits(centreX) && Fits(centreY),
                  "\"rect\":" + Json.Numbers(width, height) + ",\"centre\":" + Json.Numbers(centreX, centreY), radius);

        public static Shape Capsule(double x0, double y0, double x1, double y1, double radius) =>
            Outline("capsule", new[] { x0, y0, x1, y1 }, 2, "", radius);

        /// <summary>Takes the x and y of each corner in turn.</summary>
        public static Shape Polygon(double[] corners, double radius = 0) => Outline("polygon", corners, 3, "", radius);

        /// <summary>Takes the x and y of each point in turn.</summary>
        public static Shape Chain(double[] points, bool loop = false, double radius = 0) =>
            Outline("chain", points, 2, loop ? ",\"loop\":true" : "", radius);

        /// <summary>Joins shapes into one of several pieces.</summary>
        public static Shape Of(params Shape[] shapes)
        {
            if (shapes == null || shapes.Length == 0 || Array.IndexOf(shapes, null) >= 0) return Bad("a piece is missing");
            int count = 0;
            foreach (Shape shape in shapes)
            {
                if (shape.Problem != "") return shape;
                count += shape.count;
                if (count > MostPieces) return Bad("it has more than 256 pieces");
            }
            return new Shape(string.Join(",", Array.ConvertAll(shapes, shape => shape.pieces)), count, "");
        }

        // The test is written so that NaN fails it.
        internal static bool Fits(double number, double least = -1e7) => number >= least && number <= 1e7;

        private static Shape Bad(string problem) => new Shape("", 0, problem);

        private static Shape Piece(bool fits, string keys, double radius)
        {
            if (!fits || !Fits(radius, 0)) return Bad("it has NaN, a negative size, or a number past 10,000,000");
            return new Shape("{" + keys + (radius > 0 ? ",\"radius\":" + Json.Number(radius) : "") + "}", 1, "");
        }

        private static Shape Outline(string kind, double[] numbers, int least, string more, double radius)
        {
            if (numbers == null || numbers.Length % 2 != 0 || numbers.Length < 2 * least || numbers.Length > 2 * MostPoints)
                return Bad("a " + kind + " needs the x and y of " + Json.Number(least) + " to 10,000 points");
            var points = new string[numbers.Length / 2];
            for (int i = 0; i < points.Length; ++i) points[i] = Json.Numbers(numbers[2 * i], numbers[2 * i + 1]);
            return Piece(Array.TrueForAll(numbers, number => Fits(number)), "\"" + kind + "\":" + Json.List(points) + more, radius);
        }
    }

    /// <summary>An object of this frame. Each method sets the trace's key of the same name, for this frame only.</summary>
    public sealed class Item
    {
        internal readonly string Id;
        internal long LastFrame = -1;
        internal bool Repeated;

        private static readonly string[] NumberKeys = { "box", "at", "radians", "velocity", "drawn", "from" };
        private static readonly int[] NumberStarts = { 0, 4, 6, 7, 9, 13, 15 };
        private static readonly string[] TextKeys =
        {
            "type", "name", "partOf", "off", "blind", "deaf",
            "shape", "body", "never", "category", "mask", "group", "sensor", "asleep", "oneWay", "partial", "values", "jumped",
        };

        private readonly Capture capture;
        private readonly double[] numbers = new double[15];
        private readonly double[] sentNumbers = new double[15];
        private readonly string[] texts = new string[TextKeys.Length];
        private readonly string[] sentTexts = new string[TextKeys.Length];
        private int given;
        private int sentGiven;

        internal Item(Capture capture, string id)
        {
            this.capture = capture;
            Id = id;
            Array.Copy(Capture.Blanks, sentTexts, sentTexts.Length);
        }

        private enum NumberKey { Box, At, Radians, Velocity, Drawn, From }

        // Those before Shape are quoted as they are written. The rest are JSON already.
        private enum TextKey
        {
            Type, Name, PartOf, Off, Blind, Deaf,
            Shape, Body, Never, Category, Mask, Group, Sensor, Asleep, OneWay, Partial, Values, Jumped,
        }

        /// <summary>Beside a shape, this is the bounds that the game itself used.</summary>
        public Item Box(double x, double y, double width, double height) => Set(NumberKey.Box, x, y, width, height);
        public Item Drawn(double x, double y, double width, double height) => Set(NumberKey.Drawn, x, y, width, height);
        public Item Velocity(double x, double y) => Set(NumberKey.Velocity, x, y);
        public Item From(double x, double y) => Set(NumberKey.From, x, y);
        public Item Name(string name) => Set(TextKey.Name, name);
        public Item PartOf(object whole) => Set(TextKey.PartOf, whole == null ? "" : capture.IdOf(whole));
        public Item Body(Body body) => Set(TextKey.Body, capture.Choice(Json.Bodies, (int)body, "body"));
        public Item Category(long bits) => Set(TextKey.Category, Json.Whole(bits));
        public Item Mask(long bits) => Set(TextKey.Mask, Json.Whole(bits));
        public Item Group(int group) => Set(TextKey.Group, Json.Whole(group));
        public Item Never(params (Word, Word)[] words) => Set(TextKey.Never, capture.NeverList(words));
        public Item Jumped(bool jumped = true) => Set(TextKey.Jumped, jumped ? "true" : "");
        public Item Sensor(bool sensor = true) => Set(TextKey.Sensor, sensor ? "true" : "");
        public Item Asleep(bool asleep = true) => Set(TextKey.Asleep, asleep ? "true" : "");
        public Item OneWay(bool oneWay = true) => Set(TextKey.OneWay, oneWay ? "true" : "");
        public Item Partial(bool partial = true) => Set(TextKey.Partial, partial ? "true" : "");

        /// <summary>Says why it takes no part. With no reason, it does take part.</summary>
        public Item Off(string reason) => Set(TextKey.Off, reason);

        /// <summary>Says why this sensor sees nothing. With no reason, it does see.</summary>
        public Item Blind(string reason) => Set(TextKey.Blind, reason);

        /// <summary>Says why nobody hears its events. With no reason, they are heard.</summary>
        public Item Deaf(string reason) => Set(TextKey.Deaf, reason);

        public Item Value(string name, double value) => AddValue(name, Json.Number(value));
        public Item Value(string name, bool value) => AddValue(name, value ? "true" : "false");
        public Item Value(string name, string value) => AddValue(name, Json.Text(value));

        internal Item Reset(string type)
        {
            given = 0;
            Array.Copy(Capture.Blanks, texts, texts.Length);
            return Set(TextKey.Type, type);
        }

        internal Item Place(Shape shape, double x, double y, double radians) =>
            Set(TextKey.Shape, shape.Text).Set(NumberKey.At, x, y).Set(NumberKey.Radians, radians);

        // Writes the keys that differ from the last frame's, or all of them. It writes nothing if none differs.
        internal void Write(StringBuilder line, bool whole)
        {
            int start = line.Length;
            Json.AppendText(line.Append("{\"id\":"), Id);
            int bare = line.Length;
            for (int key = 0; key < NumberKeys.Length; ++key) WriteNumbers(line, key, whole);
            for (int key = 0; key < TextKeys.Length; ++key)
            {
                if (texts[key] == (whole ? "" : sentTexts[key])) continue;
                line.Append(",\"").Append(TextKeys[key]).Append("\":");
                if (texts[key] == "") line.Append("null");
                else if (key < (int)TextKey.Shape) Json.AppendText(line, texts[key]);
                else line.Append(texts[key]);
            }
            if (line.Length == bare && !Repeated) line.Length = start;
            else line.Append("},");

            Array.Copy(numbers, sentNumbers, numbers.Length);
            Array.Copy(texts, sentTexts, texts.Length);
            // The reader forgets these two after one frame.
            sentGiven = given & ~(1 << (int)NumberKey.From);
            sentTexts[(int)TextKey.Jumped] = "";
            Repeated = false;
        }

        private void WriteNumbers(StringBuilder line, int key, bool whole)
        {
            bool has = (given >> key & 1) != 0;
            bool same = has == (!whole && (sentGiven >> key & 1) != 0);
            int first = NumberStarts[key];
            int count = NumberStarts[key + 1] - first;
            for (int i = first; has && same && i < first + count; ++i) same = numbers[i].Equals(sentNumbers[i]);
            if (same) return;
            line.Append(",\"").Append(NumberKeys[key]).Append("\":");
            if (!has) line.Append("null");
            else if (count == 1) line.Append(Json.Number(numbers[first]));
            else Json.AppendNumbers(line, numbers, first, count);
        }

        private Item Set(NumberKey key, double a, double b = 0, double c = 0, double d = 0)
        {
            int first = NumberStarts[(int)key];
            for (int i = 0; first + i < NumberStarts[(int)key + 1]; ++i) numbers[first + i] = i == 0 ? a : i == 1 ? b : i == 2 ? c : d;
            given |= 1 << (int)key;
            return this;
        }

        private Item Set(TextKey key, string text)
        {
            texts[(int)key] = text ?? "";
            return this;
        }

        private Item AddValue(string name, string value)
        {
            if (Id == "") return this;
            string values = texts[(int)TextKey.Values];
            string key = Json.Text(name) + ":";
            if (values.Contains("{" + key) || values.Contains("," + key))
            {
                capture.Warn("an object has two values of one name, and the first is kept");
                return this;
            }
            return Set(TextKey.Values, (values == "" ? "{" : values.Remove(values.Length - 1) + ",") + key + value + "}");
        }
    }

    /// <summary>A contact of this frame. Each method sets the trace's key of the same name.</summary>
    public sealed class Contact
    {
        private readonly Record record;

        internal Contact(Record record) { this.record = record; }

        /// <summary>The normal goes from the first object to the second.</summary>
        public Contact Normal(double x, double y) => Set("normal", Json.Numbers(x, y));
        public Contact Depth(double depth) => Set("depth", Json.Number(depth));
        public Contact Impulse(double impulse) => Set("impulse", Json.Number(impulse));
        public Contact Held(bool held = true) => Set("held", held ? "true" : "");
        public Contact Sensor(bool sensor = true) => Set("sensor", sensor ? "true" : "");

        /// <summary>Says where each of the two was when it was tested.</summary>
        public Contact At(double x0, double y0, double radians0, double x1, double y1, double radians1) =>
            Set("at", "[" + Json.Numbers(x0, y0, radians0) + "," + Json.Numbers(x1, y1, radians1) + "]");

        /// <summary>Adds one point.</summary>
        public Contact Point(double x, double y)
        {
            record.Add("points", Json.Numbers(x, y));
            return this;
        }

        private Contact Set(string key, string value)
        {
            record.Set(key, value);
            return this;
        }
    }

    /// <summary>A ray or an overlap query of this frame. Without an answer, it is only shown.</summary>
    public sealed class Query
    {
        private readonly Capture capture;
        private readonly Record record;
        private readonly bool isRay;

        internal Query(Capture capture, Record record, bool isRay)
        {
            this.capture = capture;
            this.record = record;
            this.isRay = isRay;
        }

        public Query Name(string name) => Set("name", Json.Text(name));
        public Query Mask(long bits) => Set("mask", Json.Whole(bits));

        /// <summary>Answers with one object, which for a ray is the nearest.</summary>
        public Query Hit(object thing)
        {
            if (thing == null) return Missed();
            return isRay ? Set("hits", "").Set("hit", capture.QuotedIdOf(thing)) : Hits(new[] { thing });
        }

        /// <summary>Answers that nothing was hit.</summary>
        public Query Missed() => isRay ? Set("hits", "").Set("hit", "null") : Set("hits", "[]");

        /// <summary>Answers with all that was hit, in any order.</summary>
        public Query Hits<T>(IEnumerable<T> things) => Set("hit", "").Set("hits", capture.IdList(things));

        /// <summary>Adds an object that is not judged, such as the one that cast the ray.</summary>
        public Query Skip(object thing)
        {
            record.Add("skip", capture.QuotedIdOf(thing));
            return this;
        }

        private Query Set(string key, string value)
        {
            record.Set(key, value);
            return this;
        }
    }

    /// <summary>
    /// A connection to Broadscope, or a trace file being written. A thing is a text, a whole number, or the game's own
    /// object, which keeps its id for as long as it lives. Structs that are equal are one thing.
    /// </summary>
    public sealed class Capture : IDisposable
    {
        internal static readonly string[] Blanks = Array.ConvertAll(new int[32], _ => "");

        // The limits of the trace format.
        private const int MostTypes = 256;
        private const int MostPools = 256;
        private const int MostPoolSlots = 250000;
        private const int MostItems = 2000000;
        private const int MostFrameBytes = 60 << 20;
        private const int LongestLag = 60;
        private const int FurthestNode = 100000000;

        private const int FramesBetweenTries = 30;
        private const int MostWarnings = 50;
        private const string SpareType = "object";

        private static readonly string[] ListKeys =
            { "pairs", "ignored", "candidates", "contacts", "events", "queries", "draw", "dirty", "pcls", "pools", "notes" };

        private readonly Action<string> warn;
        private readonly Link link = new Link();
        private readonly string headerLine;
        private readonly Item unusedItem;
        private readonly HashSet<string> warnings = new HashSet<string>();
        private readonly HashSet<string> types = new HashSet<string> { SpareType };
        private readonly Dictionary<string, int> poolSizes = new Dictionary<string, int>();
        private readonly ConditionalWeakTable<object, string> labels = new ConditionalWeakTable<object, string>();
        private readonly Dictionary<string, Item> items = new Dictionary<string, Item>();
        private readonly List<Item> present = new List<Item>();
        private readonly List<object>[] lists = Array.ConvertAll(ListKeys, _ => new List<object>());
        private readonly StringBuilder line = new StringBuilder();
        private Dictionary<object, string> valueLabels = new Dictionary<object, string>();
        private Dictionary<object, string> lastValueLabels = new Dictionary<object, string>();
        private Record timings = new Record();
        private string interactions = "";
        private bool hasCandidates;
        private bool whole = true;
        private int poolSlots;
        private long serial;
        private long number;

        /// <summary>Starts a capture. If the target cannot be used, it warns, and records nothing.</summary>
        /// <param name="target">
        /// A file's path, "tcp:PORT" or "tcp:192.168.1.20:PORT". Without one it is BROADSCOPE_TARGET, or else a viewer
        /// on this computer.
        /// </param>
        /// <param name="header">The rules of the game. BROADSCOPE_EXPECT adds to what it expects.</param>
        /// <param name="warn">Is given each warning once. By default they go to standard error.</param>
        public Capture(string target = "", Header header = null, Action<string> warn = null)
        {
            this.warn = warn ?? (text => Console.Error.WriteLine(text));
            unusedItem = new Item(this, "");
            headerLine = HeaderLine(header ?? new Header());
            if (string.IsNullOrEmpty(target)) target = Variable("BROADSCOPE_TARGET");
            string problem = link.Open(target == "" ? "tcp:" : target);
            if (problem != "") Warn("nothing is recorded, because \"" + target + "\" cannot be used: " + problem);
            BeginFrame();
        }

        private enum ListKey { Pairs, Ignored, Candidates, Contacts, Events, Queries, Draw, Dirty, Pcls, Pools, Notes }

        /// <summary>Is false while this frame will be dropped, so that the game can skip describing it.</summary>
        public bool Recording { get; private set; }

        /// <summary>Adds an object that is a box.</summary>
        public Item Box(object thing, string type, double x, double y, double width, double height) =>
            Recording ? ItemFor(thing, type).Box(x, y, width, height) : unusedItem;

        /// <summary>Adds an object that is a shape, with its origin at x and y.</summary>
        public Item Object(object thing, string type, Shape shape, double x, double y, double radians = 0)
        {
            if (!Recording) return unusedItem;
            Item item = ItemFor(thing, type);
            // The object stays, with no place, so that its pairs still name something.
            return IsUsable(shape) ? item.Place(shape, x, y, radians) : item.Box(x, y, double.NaN, double.NaN);
        }

        /// <summary>Adds a pair that the game found.</summary>
        public void Pair(object thing, object other) => Add(ListKey.Pairs, PairOf(thing, other));

        /// <summary>Adds a pair that the game skips on purpose.</summary>
        public void Ignore(object thing, object other, string reason = "") =>
            Add(ListKey.Ignored, PairOf(thing, other, Recording ? "," + Json.Text(reason) : ""));

        /// <summary>Adds a pair that the game's broad phase proposed. From then on, a frame with none says so.</summary>
        public void Candidate(object thing, object other)
        {
            hasCandidates = true;
            Add(ListKey.Candidates, PairOf(thing, other));
        }

        /// <summary>Adds the details of a contact. Its pair must be added too.</summary>
        public Contact Contact(object thing, object other) => new Contact(AddRecord(ListKey.Contacts, "pair", PairOf(thing, other)));

        public void Begin(object thing, object other) => AddRecord(ListKey.Events, "begin", PairOf(thing, other));
        public void End(object thing, object other) => AddRecord(ListKey.Events, "end", PairOf(thing, other));

        public Query Ray(double x0, double y0, double x1, double y1) =>
            new Query(this, AddRecord(ListKey.Queries, "ray", Json.Numbers(x0, y0, x1, y1)), true);

        public Query QueryBox(double x, double y, double width, double height) =>
            new Query(this, AddRecord(ListKey.Queries, "box", Json.Numbers(x, y, width, height)), false);

        public Query QueryShape(Shape shape, double x, double y, double radians = 0) =>
            new Query(this, AddShape(ListKey.Queries, shape, x, y, radians), false);

        public void DrawLine(double x0, double y0, double x1, double y1, string colour = "") =>
            Paint(AddRecord(ListKey.Draw, "line", Json.Numbers(x0, y0, x1, y1)), colour);

        public void DrawText(string text, double x, double y, string colour = "") =>
            Paint(AddRecord(ListKey.Draw, "text", Json.Text(text)).Set("at", Json.Numbers(x, y)), colour);

        public void DrawShape(Shape shape, double x, double y, double radians = 0, string colour = "") =>
            Paint(AddShape(ListKey.Draw, shape, x, y, radians), colour);

        /// <summary>Puts a text on the timeline.</summary>
        public void Note(string text) => Add(ListKey.Notes, Json.Text(text));

        /// <summary>Says how long a part of this frame took.</summary>
        public void Timing(string name, double milliseconds)
        {
            string key = Json.Text(name);
            if (Recording) timings.Set(key.Substring(1, key.Length - 2), Json.Number(milliseconds));
        }

        /// <summary>Says which pairs of types collide, from this frame on.</summary>
        public void Interactions(params (string, string)[] pairs) => interactions = NameList(pairs, true);

        /// <summary>Says that a node of the game's grid became dirty.</summary>
        public void Dirty(int column, int row) => Add(ListKey.Dirty, NodeOf(column, row));

        /// <summary>Adds a potential collision list that the game used.</summary>
        public void Pcl<T>(int column, int row, IEnumerable<T> members, bool rebuilt = false)
        {
            string ids = IdList(members);
            if (ids != "") AddRecord(ListKey.Pcls, "node", NodeOf(column, row)).Set("members", ids).Set("rebuilt", rebuilt ? "true" : "");
        }

        public void PoolCapacity(string pool, int capacity) => AddPoolEvent(pool, capacity, capacity).Set("capacity", Json.Whole(capacity));
        public void PoolRefuse(string pool) => AddPoolEvent(pool, 0, 0).Set("refuse", "true");

        public void PoolFire(string pool, int slot, object thing) =>
            AddPoolEvent(pool, slot, slot + 1L).Set("fire", Json.Whole(slot)).Set("id", QuotedIdOf(thing));

        public void PoolFree(string pool, int slot, Freed why = Freed.Hit) =>
            AddPoolEvent(pool, slot, slot + 1L).Set("free", Json.Whole(slot)).Set("why", Choice(Json.Endings, (int)why, "why"));

        /// <summary>Sends the frame, and starts the next. Only what has changed is sent.</summary>
        public void EndFrame(double seconds = 1.0 / 60)
        {
            whole = !(Recording && SendFrame(seconds));
            if (whole) items.Clear();
            present.Clear();
            foreach (List<object> list in lists) list.Clear();
            if (Recording)
            {
                timings = new Record();
                Dictionary<object, string> emptied = lastValueLabels;
                emptied.Clear();
                lastValueLabels = valueLabels;
                valueLabels = emptied;
            }
            ++number;
            BeginFrame();
        }

        /// <summary>Closes the capture. It waits up to a quarter of a second for the viewer to take the last frames.</summary>
        public void Dispose()
        {
            Recording = false;
            link.Close();
        }

        internal void Warn(string text)
        {
            if (warnings.Count >= MostWarnings || !warnings.Add(text)) return;
            try { warn("Broadscope: " + text + "."); }
            catch (Exception) { /* The game's own logger failed, and there is nowhere else to say so. */ }
        }

        // Returns "" for a thing that cannot have an id, and while nothing is recorded.
        internal string IdOf(object thing)
        {
            if (!Recording) return "";
            if (thing == null || thing as string == "")
            {
                Warn("an id is null or empty, so what has it is left out");
                return "";
            }
            if (thing is string text) return text;
            TypeCode code = Type.GetTypeCode(thing.GetType());
            if (code >= TypeCode.SByte && code <= TypeCode.UInt64 || thing is Guid)
                return ((IFormattable)thing).ToString("D", CultureInfo.InvariantCulture);
            if (thing is ValueType) return LabelOfValue(thing);
            if (!labels.TryGetValue(thing, out string label)) labels.Add(thing, label = NewLabel(thing));
            return label;
        }

        internal string QuotedIdOf(object thing)
        {
            string id = IdOf(thing);
            return id == "" ? "" : Json.Text(id);
        }

        internal string IdList<T>(IEnumerable<T> things)
        {
            if (!Recording) return "";
            var ids = new List<string>();
            try
            {
                foreach (T thing in things)
                {
                    if (ids.Count == MostItems) throw new InvalidOperationException("it is too long");
                    ids.Add(QuotedIdOf(thing));
                }
            }
            catch (Exception error)
            {
                Warn("a list of things is left out, because reading it failed with " + error.GetType().Name);
                return "";
            }
            ids.RemoveAll(id => id == "");
            return Json.List(ids);
        }

        internal string Choice(string[] names, int value, string key)
        {
            if (value >= 0 && value < names.Length) return names[value];
            Warn("a value of \"" + key + "\" is left out, because it is not one of its enum's members");
            return "";
        }

        internal string NeverList(IEnumerable<(Word, Word)> words)
        {
            var pairs = new List<string>();
            foreach ((Word, Word) pair in words ?? new (Word, Word)[0])
            {
                string one = Choice(Json.Words, (int)pair.Item1, "never");
                string other = Choice(Json.Words, (int)pair.Item2, "never");
                if (one != "" && other != "") pairs.Add("[" + one + "," + other + "]");
            }
            return Json.List(pairs);
        }

        private static string Variable(string name)
        {
            try { return Environment.GetEnvironmentVariable(name) ?? ""; }
            catch (System.Security.SecurityException) { return ""; }
        }

        private string HeaderLine(Header header)
        {
            double scale = Require(header.PixelsPerUnit >= 1e-6 && header.PixelsPerUnit <= 1e6, "PixelsPerUnit") ? header.PixelsPerUnit : 1;
            // The reader multiplies floats, so the test does too.
            Func<double, double, bool> fits = (length, least) => Shape.Fits((double)(float)length * (float)scale, least);

            var record = new Record().Set("format", "\"broadscope-trace\"").Set("version", "2");
            record.Set("game", Json.Text(header.Game)).Set("engine", Json.Text(header.Engine));
            record.Set("pairsAre", Choice(Json.PairKinds, (int)header.PairsAre, "pairsAre"));
            record.Set("masks", Choice(Json.MaskRules, (int)header.Masks, "masks"));
            record.Set("yUp", header.YUp ? "true" : "").Set("sharedEdges", header.SharedEdges ? "true" : "");
            record.Set("bothDirections", header.BothDirections ? "true" : "");
            record.Set("pixelsPerUnit", Json.Number(Math.Max(scale, 1.000001e-6))).Set("never", NeverList(header.Never));
            if (header.BeginEvents) record.Add("events", "\"begin\"");
            if (header.EndEvents) record.Add("events", "\"end\"");
            if (Require(Shape.Fits(header.Margin, 0), "Margin")) record.Set("margin", Json.Number(header.Margin));
            if (Require(header.Lag >= 0 && header.Lag <= LongestLag, "Lag")) record.Set("lag", Json.Whole(header.Lag));
            if (Require(header.Layers.Count <= 64, "Layers")) record.Set("layers", Json.List(header.Layers.ConvertAll(Json.Text)));
            if (header.NodeSize.HasValue && Require(fits(header.NodeSize.Value, 1), "NodeSize"))
                record.Set("nodeSize", Json.Number(header.NodeSize.Value));
            if (header.World.HasValue)
            {
                var world = header.World.Value;
                var keys = new Record().Set("bounds", Json.Numbers(world.X, world.Y, world.Width, world.Height));
                if (Require(fits(Math.Abs(world.X), 0) && fits(Math.Abs(world.Y), 0) && fits(world.Width, 1) && fits(world.Height, 1), "World"))
                    record.Set("world", keys.Set("edges", Choice(Json.EdgeKinds, (int)world.Edges, "edges")).ToString());
            }
            var described = new HashSet<string>();
            foreach (var type in header.Types)
            {
                if (!Require(Admit(type.Name) && described.Add(type.Name), "Types")) continue;
                var keys = new Record().Set("name", Json.Text(type.Name)).Set("swept", type.Swept ? "true" : "");
                record.Add("types", Paint(keys, type.Colour).ToString());
            }
            if (header.Interactions.Count > 0) record.Set("interactions", NameList(header.Interactions, true));
            var expect = new List<(string, string)>(header.Expect);
            foreach (string pair in Variable("BROADSCOPE_EXPECT").Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries))
            {
                string[] names = pair.Split(':');
                if (names.Length == 2) expect.Add((names[0].Trim(), names[1].Trim()));
                else Warn("\"" + pair + "\" in BROADSCOPE_EXPECT is left out, because it is not like player:coin");
            }
            return record.Set("expect", NameList(expect, false)) + "\n";
        }

        private bool Require(bool holds, string member)
        {
            if (!holds) Warn("a value of the header's " + member + " is left out, because it is out of range");
            return holds;
        }

        private string NameList(IEnumerable<(string, string)> pairs, bool areTypes)
        {
            var list = new List<string>();
            foreach ((string, string) pair in pairs ?? new (string, string)[0])
            {
                if (string.IsNullOrEmpty(pair.Item1) || string.IsNullOrEmpty(pair.Item2))
                    Warn("a pair of types is left out, because a name is empty");
                else if (!areTypes || Admit(pair.Item1) && Admit(pair.Item2))
                    list.Add("[" + Json.Text(pair.Item1) + "," + Json.Text(pair.Item2) + "]");
            }
            return Json.List(list);
        }

        private bool Admit(string type)
        {
            if (string.IsNullOrEmpty(type)) return false;
            if (types.Contains(type) || types.Count < MostTypes && types.Add(type)) return true;
            Warn("a trace holds 256 types, so later ones are called \"" + SpareType + "\"");
            return false;
        }

        private string NewLabel(object thing) => thing.GetType().Name + "-" + Json.Whole(++serial);

        // A struct cannot be followed weakly, so its label is forgotten after a frame without it.
        private string LabelOfValue(object thing)
        {
            try
            {
                if (!valueLabels.TryGetValue(thing, out string label))
                    valueLabels[thing] = label = lastValueLabels.TryGetValue(thing, out label) ? label : NewLabel(thing);
                return label;
            }
            catch (Exception error)
            {
                Warn("a " + thing.GetType().Name + " is left out, because comparing it failed with " + error.GetType().Name);
                return "";
            }
        }

        private Item ItemFor(object thing, string type)
        {
            string id = IdOf(thing);
            if (id == "") return unusedItem;
            if (!items.TryGetValue(id, out Item item)) items[id] = item = new Item(this, id);
            if (item.LastFrame == number)
            {
                // Both are sent, so that Broadscope reports the repeated id.
                item.Repeated = true;
                item = new Item(this, id);
            }
            item.LastFrame = number;
            present.Add(item);
            return item.Reset(Admit(type) ? type : SpareType);
        }

        private bool IsUsable(Shape shape)
        {
            if (shape?.Problem == "") return true;
            Warn("a shape is left out, because " + (shape?.Problem ?? "it is null"));
            return false;
        }

        private string PairOf(object thing, object other, string more = "")
        {
            string first = QuotedIdOf(thing);
            string second = QuotedIdOf(other);
            return first == "" || second == "" ? "" : "[" + first + "," + second + more + "]";
        }

        private string NodeOf(int column, int row)
        {
            if (Math.Abs((long)column) <= FurthestNode && Math.Abs((long)row) <= FurthestNode) return Json.Numbers(column, row);
            Warn("a grid node is left out, because its column or row is past 100,000,000");
            return "";
        }

        private void Add(ListKey list, string value)
        {
            if (Recording && value != "") lists[(int)list].Add(value);
        }

        // Without a value, the record that is returned is part of no frame.
        private Record AddRecord(ListKey list, string key, string value)
        {
            if (!Recording || value == "") return Record.Unused;
            var record = new Record().Set(key, value);
            lists[(int)list].Add(record);
            return record;
        }

        private Record AddShape(ListKey list, Shape shape, double x, double y, double radians) =>
            AddRecord(list, "shape", IsUsable(shape) ? shape.Text : "").Set("at", Json.Numbers(x, y)).Set("radians", Json.Number(radians));

        private Record Paint(Record record, string colour)
        {
            if (string.IsNullOrEmpty(colour)) return record;
            if (colour.Length == 7 && colour[0] == '#' && Array.TrueForAll(colour.ToCharArray(1, 6), Uri.IsHexDigit))
                return record.Set("colour", Json.Text(colour));
            Warn("a colour is left out, because it is not like \"#56b4e9\"");
            return record;
        }

        private Record AddPoolEvent(string pool, int slot, long size)
        {
            int known = 0;
            bool fits = !string.IsNullOrEmpty(pool) && (poolSizes.TryGetValue(pool, out known) || poolSizes.Count < MostPools);
            long growth = Math.Max(0, size - known);
            if (!fits || slot < 0 || poolSlots + growth > MostPoolSlots)
            {
                Warn("a pool's event is left out. It needs a name and a slot from 0, within 256 pools and 250,000 slots");
                return Record.Unused;
            }
            poolSlots += (int)growth;
            poolSizes[pool] = known + (int)growth;
            return AddRecord(ListKey.Pools, "pool", Json.Text(pool));
        }

        private void BeginFrame()
        {
            if (link.Poll(number % FramesBetweenTries == 0, number == 0))
            {
                link.Write(headerLine);
                whole = true;
                items.Clear();
            }
            Recording = link.HasRoom;
            if (link.FileProblem != "") Warn("the recording has stopped: " + link.FileProblem);
        }

        private bool SendFrame(double seconds)
        {
            line.Clear().Append("{\"frame\":").Append(Json.Whole(number));
            if (Shape.Fits(seconds, 0)) line.Append(",\"dt\":").Append(Json.Number((float)seconds));
            else Warn("a frame's seconds are left out, because they are negative, too many or not a number");
            if (!whole) WriteGone();
            line.Append(",\"objects\":[");
            foreach (Item item in present) item.Write(line, whole);
            EndList();
            bool fits = present.Count <= MostItems;
            for (int key = 0; key < ListKeys.Length; ++key)
            {
                fits &= lists[key].Count <= MostItems;
                if (lists[key].Count == 0 && !(key == (int)ListKey.Candidates && hasCandidates)) continue;
                line.Append(",\"").Append(ListKeys[key]).Append("\":[");
                foreach (object each in lists[key]) line.Append(each.ToString()).Append(',');
                EndList();
            }
            if (interactions != "") line.Append(",\"interactions\":").Append(interactions);
            if (!timings.IsEmpty) line.Append(",\"timings\":").Append(timings.ToString());
            string text = line.Append("}\n").ToString();
            if (fits && Encoding.UTF8.GetByteCount(text) <= MostFrameBytes) return link.Write(text);
            Warn("a frame is dropped, because it is larger than a trace allows");
            return false;
        }

        private void WriteGone()
        {
            var gone = new List<string>();
            foreach (Item item in items.Values)
                if (item.LastFrame != number) gone.Add(item.Id);
            foreach (string id in gone) items.Remove(id);
            line.Append(",\"keep\":true");
            if (gone.Count > 0) line.Append(",\"gone\":").Append(Json.List(gone.ConvertAll(Json.Text)));
        }

        private void EndList()
        {
            if (line[line.Length - 1] == ',') --line.Length;
            line.Append(']');
        }
    }

    // A JSON object whose keys are set one by one. A value is JSON, and "" leaves its key out.
    internal sealed class Record
    {
        internal static readonly Record Unused = new Record();

        private readonly List<string> keys = new List<string>();
        private readonly List<string> values = new List<string>();

        internal bool IsEmpty => keys.Count == 0;

        public override string ToString()
        {
            var text = new StringBuilder("{");
            for (int i = 0; i < keys.Count; ++i)
                if (values[i] != "") text.Append(text.Length > 1 ? ",\"" : "\"").Append(keys[i]).Append("\":").Append(values[i]);
            return text.Append('}').ToString();
        }

        internal Record Set(string key, string value)
        {
            if (this == Unused) return this;
            int place = keys.IndexOf(key);
            if (place >= 0)
            {
                values[place] = value;
                return this;
            }
            keys.Add(key);
            values.Add(value);
            return this;
        }

        // Adds to the list that a key holds.
        internal void Add(string key, string value)
        {
            int place = keys.IndexOf(key);
            if (value != "") Set(key, (place < 0 ? "[" : values[place].Remove(values[place].Length - 1) + ",") + value + "]");
        }
    }

    // Writes JSON in the same way whatever the current culture is.
    internal static class Json
    {
        internal static readonly string[] Bodies = Quoted("static", "kinematic", "dynamic");
        internal static readonly string[] Words = Quoted("static", "kinematic", "dynamic", "sensor");
        internal static readonly string[] PairKinds = Quoted("overlaps", "candidates", "begins");
        internal static readonly string[] MaskRules = Quoted("either", "both");
        internal static readonly string[] EdgeKinds = Quoted("open", "bounce", "wrap");
        internal static readonly string[] Endings = Quoted("hit", "offscreen", "expired", "recycled");

        internal static string Whole(long number) => unchecked((ulong)number).ToString(CultureInfo.InvariantCulture);

        internal static string Number(double number)
        {
            if (double.IsNaN(number) || double.IsInfinity(number)) return "\"nan\"";
            if (Math.Abs(number) < 1e9 && number == Math.Floor(number)) return ((int)number).ToString(CultureInfo.InvariantCulture);
            // Nine digits name any float. A double keeps all of its own, or it might look like a round number.
            return number.ToString((float)number == number ? "G9" : "G17", CultureInfo.InvariantCulture);
        }

        internal static string Numbers(params double[] numbers) => AppendNumbers(new StringBuilder(), numbers, 0, numbers.Length).ToString();

        internal static StringBuilder AppendNumbers(StringBuilder line, double[] numbers, int first, int count)
        {
            for (int i = 0; i < count; ++i) line.Append(i == 0 ? '[' : ',').Append(Number(numbers[first + i]));
            return line.Append(']');
        }

        internal static string List(IEnumerable<string> values) => "[" + string.Join(",", values) + "]";

        internal static string Text(string text) => AppendText(new StringBuilder(), text ?? "").ToString();

        // Half of a surrogate pair is left for the UTF-8 encoder, which replaces it.
        internal static StringBuilder AppendText(StringBuilder line, string text)
        {
            line.Append('"');
            foreach (char letter in text)
            {
                if (letter < ' ') line.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else if (letter == '"' || letter == '\\') line.Append('\\').Append(letter);
                else line.Append(letter);
            }
            return line.Append('"');
        }

        private static string[] Quoted(params string[] words) => Array.ConvertAll(words, Text);
    }

    // A file or a viewer. What a viewer has not yet taken waits here.
    internal sealed class Link
    {
        private const int UsualPort = 7447;
        private const int MostWaiting = 1 << 20;
        private const int ClosingMilliseconds = 250;

        private readonly Queue<byte[]> waiting = new Queue<byte[]>();
        private Stream file;
        private IPEndPoint address;
        private Socket socket;
        private Dial dial;
        private bool isOpen;
        private int waitingBytes;
        private int sentOfFirst;

        internal string FileProblem { get; private set; } = "";

        internal bool HasRoom => isOpen && waitingBytes < MostWaiting;

        // Returns what is wrong with the target, or "".
        internal string Open(string target)
        {
            if (!target.StartsWith("tcp:", StringComparison.Ordinal))
            {
                try { file = new FileStream(target, FileMode.Create, FileAccess.Write, FileShare.ReadWrite, 1); }
                catch (Exception error) { return error.Message.TrimEnd('.'); }
                return "";
            }
            string[] parts = target.Split(':');
            string host = parts.Length == 3 && parts[1] != "" && parts[1] != "localhost" ? parts[1] : "127.0.0.1";
            string digits = parts[parts.Length - 1];
            int port = UsualPort;
            // Host names are not accepted, because looking one up can take seconds.
            if (parts.Length > 3 || host.Split('.').Length != 4 || !IPAddress.TryParse(host, out IPAddress ip))
                return "the host must be an IPv4 address";
            if (digits != "" && !int.TryParse(digits, NumberStyles.None, CultureInfo.InvariantCulture, out port) || port < 1 || port > 65535)
                return "the port must be from 1 to 65535";
            address = new IPEndPoint(ip, port);
            return "";
        }

        // Returns true if a new trace begins. While it is hopeful, frames are kept for a viewer that has yet to answer.
        internal bool Poll(bool mayDial, bool hopeful)
        {
            if (socket == null && address != null && mayDial) StartDialling();
            Flush();
            if (isOpen || file == null && (socket == null || dial != null && !hopeful)) return false;
            return isOpen = true;
        }

        internal bool Write(string text)
        {
            if (!isOpen) return false;
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            waiting.Enqueue(bytes);
            waitingBytes += bytes.Length;
            Flush();
            return true;
        }

        internal void Close()
        {
            for (var clock = Stopwatch.StartNew(); waitingBytes > 0 && clock.ElapsedMilliseconds < ClosingMilliseconds; Flush())
                System.Threading.Thread.Sleep(1);
            address = null;
            HangUp();
        }

        // A connect call that does not block would throw on every try, which is slow and noisy in a debugger.
        private void StartDialling()
        {
            try
            {
                socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
                dial = new Dial { RemoteEndPoint = address };
                if (!socket.ConnectAsync(dial)) dial.IsOver = true;
            }
            catch (Exception) { HangUp(); }
        }

        private void Flush()
        {
            try
            {
                if (dial != null && !FinishDialling()) return;
                while (waiting.Count > 0 && SendSome(waiting.Peek())) { }
            }
            catch (Exception error)
            {
                if (file != null) FileProblem = error.Message.TrimEnd('.');
                HangUp();
            }
        }

        private bool FinishDialling()
        {
            if (!dial.IsOver) return false;
            bool answered = dial.SocketError == SocketError.Success && socket.Connected;
            dial.Dispose();
            dial = null;
            if (answered) socket.Blocking = false;
            else HangUp();
            return answered;
        }

        private bool SendSome(byte[] bytes)
        {
            int count = bytes.Length - sentOfFirst;
            var error = SocketError.Success;
            if (file != null) file.Write(bytes, sentOfFirst, count);
            // Mono's Send of a plain array spins until all is sent, even if the socket does not block. This form does not.
            else count = socket.Send(new[] { new ArraySegment<byte>(bytes, sentOfFirst, count) }, SocketFlags.None, out error);
            if (error != SocketError.Success && error != SocketError.WouldBlock)
            {
                HangUp();
                return false;
            }
            sentOfFirst += Math.Max(count, 0);
            if (sentOfFirst < bytes.Length) return false;
            waitingBytes -= waiting.Dequeue().Length;
            sentOfFirst = 0;
            return true;
        }

        private void HangUp()
        {
            try
            {
                file?.Dispose();
                socket?.Dispose();
            }
            catch (Exception) { /* There is nothing left to send. */ }
            file = null;
            socket = null;
            dial = null;
            isOpen = false;
            waiting.Clear();
            waitingBytes = sentOfFirst = 0;
        }

        private sealed class Dial : SocketAsyncEventArgs
        {
            internal volatile bool IsOver;

            protected override void OnCompleted(SocketAsyncEventArgs e) => IsOver = true;
        }
    }
}
