using System;
using System.Buffers.Binary;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Affect
{
    /// <summary>A message of the schema. Its classes are in <c>Affect.V1</c>.</summary>
    public abstract class Message
    {
        /// <summary>Encodes it as protobuf.</summary>
        public byte[] ToBytes()
        {
            var writer = new Writer();
            Write(writer);
            return writer.Written.ToArray();
        }

        /// <summary>Decodes protobuf, and skips the fields that it does not know.</summary>
        /// <exception cref="InvalidDataException">The bytes are no message.</exception>
        public static T Parse<T>(ReadOnlyMemory<byte> bytes) where T : Message, new() =>
            new Reader(bytes).Rest<T>(0);

        internal abstract void Write(Writer w);

        /// <summary>Reads the one field that follows <paramref name="key"/>.</summary>
        internal abstract void Read(Reader r, ulong key);
    }

    /// <summary>A growing buffer that speaks protobuf's wire format.</summary>
    internal sealed class Writer
    {
        private static readonly UTF8Encoding Utf8 = new(false, throwOnInvalidBytes: true);
        private byte[] buffer = new byte[64];

        public int Length { get; private set; }

        public ReadOnlyMemory<byte> Written => buffer.AsMemory(0, Length);

        /// <summary>The key of a field that has a length.</summary>
        public static uint Delimited(int field) => ((uint)field << 3) | 2;

        public void Truncate(int length) => Length = length;

        public void Raw(ReadOnlySpan<byte> bytes) => bytes.CopyTo(Extend(bytes.Length));

        public void Varint(ulong value) => Fill(Extend(VarintSize(value)), value);

        public void Float(float value) =>
            BinaryPrimitives.WriteInt32LittleEndian(Extend(4), BitConverter.SingleToInt32Bits(value));

        public void Double(double value) =>
            BinaryPrimitives.WriteInt64LittleEndian(Extend(8), BitConverter.DoubleToInt64Bits(value));

        public void Bytes(ReadOnlySpan<byte> bytes)
        {
            Varint((ulong)bytes.Length);
            Raw(bytes);
        }

        public void Text(string text)
        {
            int size = Utf8.GetByteCount(text);
            Varint((ulong)size);
            Utf8.GetBytes(text, Extend(size));
        }

        public void Nested(Message message)
        {
            int start = Length;
            message.Write(this);
            End(start);
        }

        /// <summary>Starts a field whose length <see cref="End"/> fills in.</summary>
        public int Begin(uint key)
        {
            Varint(key);
            return Length;
        }

        /// <summary>Puts a length before all that was written since <paramref name="start"/>.</summary>
        public void End(int start)
        {
            int size = Length - start, prefix = VarintSize((ulong)size);
            Extend(prefix);
            Buffer.BlockCopy(buffer, start, buffer, start + prefix, size);
            Fill(buffer.AsSpan(start, prefix), (ulong)size);
        }

        private static int VarintSize(ulong value) => value < 0x80 ? 1 : 1 + VarintSize(value >> 7);

        private static void Fill(Span<byte> varint, ulong value)
        {
            for (int i = 0; i < varint.Length; i++, value >>= 7)
                varint[i] = (byte)(value < 0x80 ? value : value | 0x80);
        }

        private Span<byte> Extend(int size)
        {
            if (Length + size > buffer.Length)
                Array.Resize(ref buffer, Math.Max(Length + size, 2 * buffer.Length));
            Length += size;
            return buffer.AsSpan(Length - size, size);
        }
    }

    /// <summary>Reads protobuf's wire format. The schema has no cycles, so depth needs no limit.</summary>
    internal sealed class Reader
    {
        private readonly ReadOnlyMemory<byte> bytes;
        private int position, limit;

        public Reader(ReadOnlyMemory<byte> bytes) => (this.bytes, limit) = (bytes, bytes.Length);

        public ulong Varint()
        {
            ulong value = 0;
            for (int shift = 0; shift < 64; shift += 7)
            {
                byte next = First(Take(1));
                value |= (ulong)(next & 0x7f) << shift;
                if (next < 0x80)
                    return value;
            }
            throw new InvalidDataException("a varint is too long");
        }

        public float Float() =>
            BitConverter.Int32BitsToSingle(BinaryPrimitives.ReadInt32LittleEndian(Take(4)));

        public double Double() =>
            BitConverter.Int64BitsToDouble(BinaryPrimitives.ReadInt64LittleEndian(Take(8)));

        public byte[] Bytes() => Take(Varint()).ToArray();

        public string Text() => Encoding.UTF8.GetString(Take(Varint()));

        public T Nested<T>() where T : Message, new() => Rest<T>(Enter());

        public T Rest<T>(int outer) where T : Message, new()
        {
            var message = new T();
            while (Within(outer))
                message.Read(this, Varint());
            return message;
        }

        /// <summary>Confines reading to a field that has a length, and returns the limit before.</summary>
        public int Enter()
        {
            int outer = limit, size = Take(Varint()).Length;
            limit = position;
            position -= size;
            return outer;
        }

        /// <summary>Whether the entered field has more. At its end, this leaves it.</summary>
        public bool Within(int outer)
        {
            if (position < limit)
                return true;
            limit = outer;
            return false;
        }

        public void Skip(ulong key)
        {
            if ((key & 7) == 0)
                Varint();
            else
                Take((key & 7) switch
                {
                    1 => 8,
                    2 => Varint(),
                    5 => 4,
                    _ => throw new InvalidDataException("a field has an unknown wire type"),
                });
        }

        // Debian's Mono has the indexer of ReadOnlySpan under another signature.
        private static byte First(ReadOnlySpan<byte> span) => MemoryMarshal.GetReference(span);

        private ReadOnlySpan<byte> Take(ulong size)
        {
            if (size > (ulong)(limit - position))
                throw new InvalidDataException("a field runs past the end of its message");
            position += (int)size;
            return bytes.Span.Slice(position - (int)size, (int)size);
        }
    }
}
