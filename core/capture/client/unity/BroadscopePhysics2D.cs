// Sends Unity's 2D physics to Broadscope. Copy this file and BroadscopeCapture.cs into Assets, and add the component to
// one GameObject. It is off in a build, unless that is a development build.
//
// It is written against the scripting reference of Unity 2022.3 and Unity 6, and has not been run in Unity.

using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

namespace Broadscope
{
    /// <summary>Describes every Collider2D to Broadscope after each step of the physics.</summary>
    [AddComponentMenu("Physics 2D/Broadscope")]
    [DisallowMultipleComponent]
    public sealed class BroadscopePhysics2D : MonoBehaviour
    {
        [Tooltip("A file's path, or tcp:PORT. If it is empty, BROADSCOPE_TARGET is used, and then a viewer on this computer.")]
        public string target = "";

        [Tooltip("The pairs of types that you want to collide, such as Player:Coin,Bullet:Wall.")]
        public string expect = "";

        [Tooltip("How many pixels Broadscope draws for one unit.")]
        public float pixelsPerUnit = 32;

        private const float TeleportUnits = 0.4f;
        private static readonly (Word, Word)[] OnlyTwoStatics = { (Word.Static, Word.Static) };

        private readonly ContactFilter2D everything = new ContactFilter2D { useTriggers = true };
        private readonly PhysicsShapeGroup2D group = new PhysicsShapeGroup2D();
        private readonly Dictionary<Collider2D, Followed> followed = new Dictionary<Collider2D, Followed>();
        private readonly HashSet<Rigidbody2D> pinnedToWorld = new HashSet<Rigidbody2D>();
        private readonly List<Collider2D> touching = new List<Collider2D>();
        private readonly List<Collider2D> others = new List<Collider2D>();
        private readonly List<ContactPoint2D> points = new List<ContactPoint2D>();
        private Capture capture;
        private long step;
        private int serial;

        private void OnEnable()
        {
            if (!Debug.isDebugBuild) return;
            if (Physics2D.simulationMode != SimulationMode2D.FixedUpdate)
            {
                Debug.LogWarning("Broadscope is off, because the Simulation Mode of Physics 2D is not Fixed Update.");
                return;
            }
            capture = new Capture(target, MakeHeader(), text => Debug.LogWarning(text));
            StartCoroutine(FollowSteps());
        }

        private void OnDisable()
        {
            StopAllCoroutines();
            capture?.Dispose();
            capture = null;
            followed.Clear();
        }

        private Header MakeHeader()
        {
            var header = new Header
            {
                Game = Application.productName,
                Engine = "Unity " + Application.unityVersion,
                YUp = true,
                PixelsPerUnit = pixelsPerUnit,
                // Each of two colliders has a skin that its shapes do not show.
                Margin = 2.5 * Physics2D.defaultContactOffset,
                Lag = 1,
                Masks = MaskRule.Both,
                Never = { (Word.Static, Word.Static), (Word.Static, Word.Kinematic), (Word.Kinematic, Word.Kinematic) },
            };
            for (int layer = 0; layer < 32; ++layer) header.Layers.Add(LayerMask.LayerToName(layer));
            foreach (string pair in (expect ?? "").Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries))
            {
                string[] names = pair.Split(':');
                if (names.Length == 2) header.Expect.Add((names[0].Trim(), names[1].Trim()));
                else Debug.LogWarning("Broadscope skips the expected pair \"" + pair + "\". Write it like Player:Coin.");
            }
            return header;
        }

        private IEnumerator FollowSteps()
        {
            var afterStep = new WaitForFixedUpdate();
            while (true)
            {
                yield return afterStep;
                ++step;
                if (capture.Recording) Describe();
                else followed.Clear();
                capture.EndFrame(Time.fixedDeltaTime);
            }
        }

        private void Describe()
        {
            foreach (Collider2D collider in FindAll<Collider2D>())
            {
                // A composite stands for the colliders that it has merged.
                if (collider.composite == null || collider.composite == collider) AddCollider(collider);
            }
            others.Clear();
            foreach (KeyValuePair<Collider2D, Followed> each in followed)
                if (each.Value.Step != step) others.Add(each.Key);
            foreach (Collider2D gone in others) followed.Remove(gone);

            AddJoints();
            foreach (KeyValuePair<Collider2D, Followed> each in followed)
                if (each.Key.shapeCount > 0) AddPairs(each.Key, each.Value);
        }

        private static T[] FindAll<T>() where T : UnityEngine.Object
        {
            // Unity 6.4 deprecates the sort mode, which earlier versions require.
#pragma warning disable CS0618
            return FindObjectsByType<T>(FindObjectsSortMode.None);
#pragma warning restore CS0618
        }

        private void AddCollider(Collider2D collider)
        {
            if (!followed.TryGetValue(collider, out Followed it))
            {
                // A collider that has never been enabled has no shapes to read.
                if (collider.shapeCount == 0) return;
                followed[collider] = it = new Followed { Serial = ++serial, Type = TypeOf(collider), Name = collider.name };
            }
            Rigidbody2D body = collider.attachedRigidbody;
            bool isOff = collider.shapeCount == 0;
            Vector2 before = it.At;
            if (!isOff) ReadPlace(collider, body, it);
            Vector2 velocity = body == null || isOff ? Vector2.zero : VelocityOf(body);
            Body kind = KindOf(body);
            bool jumped = it.Step == step - 1 && (isOff != it.WasOff && before != it.At || IsTeleport(it, it.At - before, velocity, kind));
            it.Travel = it.Step == step - 1 ? it.At - before : Vector2.zero;
            it.Velocity = velocity;
            it.WasOff = isOff;
            it.Step = step;
            it.Whole = body != null ? (object)body : it.Shapes.Count > 1 ? it : null;

            for (int i = 0; i < it.Shapes.Count; ++i)
            {
                Item item = capture.Object(it.Shapes.Count == 1 ? (object)collider : it.Chunk(i), it.Type, it.Shapes[i], it.At.x, it.At.y, it.Radians);
                item.Name(it.Name).PartOf(it.Whole).Body(kind).Jumped(jumped).Sensor(collider.isTrigger);
                item.Category(1L << collider.gameObject.layer).Mask(MaskOf(collider, body));
                // An effector decides for itself which contacts count.
                item.OneWay(collider.usedByEffector).Asleep(kind != Body.Static && body.IsSleeping());
                if (kind != Body.Static) item.Velocity(velocity.x, velocity.y);
                if (collider.isTrigger || kind == Body.Kinematic && body.useFullKinematicContacts) item.Never(OnlyTwoStatics);
                if (isOff) item.Off(collider.enabled ? "it has no shapes, or its Rigidbody2D is not simulated" : "its Collider2D is disabled");
                else if (body != null && !body.simulated) item.Off("its Rigidbody2D is not simulated");
            }
        }

        // Shapes are relative to their body. Without one they are in the world, and are made again when they move.
        private void ReadPlace(Collider2D collider, Rigidbody2D body, Followed it)
        {
            uint hash = collider.GetShapeHash();
            if (it.Shapes.Count == 0 || hash != it.Hash || body == null && it.At != (Vector2)collider.transform.position)
            {
                it.Hash = hash;
                if (body == null) it.At = collider.transform.position;
                collider.GetShapes(group);
                it.Shapes.Clear();
                var pieces = new List<Shape>();
                for (int i = 0; i < group.shapeCount; ++i) AddPieces(pieces, i, body == null, it.At);
                for (int first = 0; first < pieces.Count; first += Shape.MostPieces)
                    it.Shapes.Add(Shape.Of(pieces.GetRange(first, Math.Min(Shape.MostPieces, pieces.Count - first)).ToArray()));
            }
            if (body != null) it.At = body.position;
            it.Radians = body == null ? 0 : body.rotation * Math.PI / 180;
        }

        private void AddPieces(List<Shape> pieces, int index, bool isInWorld, Vector2 origin)
        {
            PhysicsShape2D shape = group.GetShape(index);
            var numbers = new List<double>();
            for (int i = 0; i < shape.vertexCount; ++i)
            {
                Vector2 point = group.GetShapeVertex(index, i);
                if (isInWorld) point = (Vector2)group.localToWorldMatrix.MultiplyPoint3x4(point) - origin;
                numbers.Add(point.x);
                numbers.Add(point.y);
            }
            switch (shape.shapeType)
            {
                case PhysicsShapeType2D.Circle:
                    pieces.Add(Shape.Circle(shape.radius, numbers[0], numbers[1]));
                    break;
                case PhysicsShapeType2D.Capsule:
                    pieces.Add(Shape.Capsule(numbers[0], numbers[1], numbers[2], numbers[3], shape.radius));
                    break;
                case PhysicsShapeType2D.Polygon:
                    pieces.Add(Shape.Polygon(numbers.ToArray(), shape.radius));
                    break;
                default:
                    const int most = 2 * Shape.MostPoints;
                    for (int first = 0; first + 2 < numbers.Count; first += most - 2)
                        pieces.Add(Shape.Chain(numbers.GetRange(first, Math.Min(most, numbers.Count - first)).ToArray(), false, shape.radius));
                    break;
            }
        }

        // Unity does not tell of a teleport, so it is a step that the motion so far does not explain.
        private static bool IsTeleport(Followed it, Vector2 travel, Vector2 velocity, Body kind)
        {
            float seconds = Time.fixedDeltaTime;
            float error = Math.Min((travel - velocity * seconds).magnitude, (travel - it.Velocity * seconds).magnitude);
            float allowed = Math.Max(velocity.magnitude, it.Velocity.magnitude) * seconds + TeleportUnits;
            bool goesOn = kind != Body.Dynamic && (travel - it.Travel).magnitude <= it.Travel.magnitude / 2 + TeleportUnits;
            return error > allowed && !goesOn;
        }

        private void AddJoints()
        {
            pinnedToWorld.Clear();
            foreach (Joint2D joint in FindAll<Joint2D>())
            {
                if (!joint.enabled || joint.enableCollision) continue;
                if (joint.connectedBody == null) pinnedToWorld.Add(joint.attachedRigidbody);
                else capture.Ignore(joint.attachedRigidbody, joint.connectedBody, "a joint without Enable Collision");
            }
        }

        private void AddPairs(Collider2D collider, Followed it)
        {
            collider.GetContacts(everything, touching);
            foreach (Collider2D other in touching)
                if (followed.TryGetValue(other, out Followed that) && it.Serial < that.Serial) capture.Pair(NameOf(collider), NameOf(other));

            collider.GetContacts(everything, points);
            foreach (ContactPoint2D point in points)
            {
                Collider2D other = point.collider == collider ? point.otherCollider : point.collider;
                if (other == null || !followed.TryGetValue(other, out Followed that) || it.Serial > that.Serial) continue;
                capture.Contact(NameOf(point.collider), NameOf(point.otherCollider))
                    .Normal(point.normal.x, point.normal.y).Point(point.point.x, point.point.y)
                    .Depth(-point.separation).Impulse(point.normalImpulse).Sensor(!point.enabled);
            }
            if (KindOf(collider.attachedRigidbody) != Body.Static) AddIgnored(collider, it);
        }

        // Unity has no list of ignored pairs, so each collider near this step's path is asked about.
        private void AddIgnored(Collider2D collider, Followed it)
        {
            Bounds bounds = collider.bounds;
            float slack = 4 * it.Travel.magnitude + TeleportUnits;
            Physics2D.OverlapBox(bounds.center, (Vector2)bounds.size + new Vector2(slack, slack), 0, everything, others);
            foreach (Collider2D other in others)
            {
                if (other == collider || !followed.ContainsKey(other) || touching.Contains(other)) continue;
                if (Physics2D.GetIgnoreCollision(collider, other))
                    capture.Ignore(NameOf(collider), NameOf(other), "Physics2D.IgnoreCollision");
                else if (other.attachedRigidbody == null && pinnedToWorld.Contains(collider.attachedRigidbody))
                    capture.Ignore(NameOf(collider), NameOf(other), "a joint to the world without Enable Collision");
            }
        }

        // A collider with too many pieces for one object is named by what they are all part of.
        private object NameOf(Collider2D collider) => followed[collider].Shapes.Count == 1 ? collider : followed[collider].Whole;

        private static string TypeOf(Collider2D collider)
        {
            if (!collider.CompareTag("Untagged")) return collider.tag;
            string type = collider.name.Replace("(Clone)", "").TrimEnd(" ()0123456789".ToCharArray());
            return type == "" ? collider.GetType().Name : type;
        }

        private static Body KindOf(Rigidbody2D body)
        {
            if (body == null || body.bodyType == RigidbodyType2D.Static) return Body.Static;
            return body.bodyType == RigidbodyType2D.Kinematic ? Body.Kinematic : Body.Dynamic;
        }

        private static long MaskOf(Collider2D collider, Rigidbody2D body)
        {
            int included = collider.includeLayers.value | (body == null ? 0 : body.includeLayers.value);
            int excluded = collider.excludeLayers.value | (body == null ? 0 : body.excludeLayers.value);
            return (Physics2D.GetLayerCollisionMask(collider.gameObject.layer) | included) & ~excluded & 0xFFFFFFFFL;
        }

        private static Vector2 VelocityOf(Rigidbody2D body)
        {
#if UNITY_6000_0_OR_NEWER
            return body.linearVelocity;
#else
            return body.velocity;
#endif
        }

        // What is remembered of a collider from one step to the next.
        private sealed class Followed
        {
            internal readonly List<Shape> Shapes = new List<Shape>();
            internal int Serial;
            internal string Type;
            internal string Name;
            internal object Whole;
            internal uint Hash;
            internal long Step = -1;
            internal Vector2 At;
            internal Vector2 Travel;
            internal Vector2 Velocity;
            internal double Radians;
            internal bool WasOff;

            internal string Chunk(int index) => FormattableString.Invariant($"{Type}#{Serial}/{index}");
        }
    }
}
