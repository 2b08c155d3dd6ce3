using System;
using System.IO;
using Affect.V1;

namespace Affect
{
    /// <summary>Turns bytes into replies, however they are cut.</summary>
    internal sealed class Inbox
    {
        private byte[] input = new byte[64 << 10];
        private int start, end; // Of the unread input.
        private Writer? joined; // The parts of a reply so far.

        /// <summary>Where more bytes go, once <see cref="Next"/> has given null. Count them with <see cref="Add"/>.</summary>
        public Memory<byte> Room()
        {
            Buffer.BlockCopy(input, start, input, 0, end - start);
            (start, end) = (0, end - start);
            if (end == input.Length)
                Array.Resize(ref input, 2 * input.Length);
            return input.AsMemory(end);
        }

        public void Add(int size) => end += size;

        /// <summary>Null until a whole one has come.</summary>
        public Reply? Next()
        {
            while (TryTakeFrame(out var frame))
            {
                var reply = Message.Parse<Reply>(frame);
                if (reply.Part is not { } part)
                    return joined == null ? reply : throw new InvalidDataException("a reply lacks its last part");
                (joined ??= new()).Raw(part.Data);
                if (joined.Length > Limits.MessageBytes)
                    throw new InvalidDataException("a reply is too long");
                if (!part.Last)
                    continue;
                var whole = joined.Written;
                joined = null;
                return Message.Parse<Reply>(whole);
            }
            return null;
        }

        private bool TryTakeFrame(out ReadOnlyMemory<byte> frame)
        {
            frame = default;
            for (int at = start, size = 0, shift = 0; at < end; shift += 7)
            {
                byte next = input[at++];
                size |= (next & 0x7f) << shift;
                if (shift > 21 || size > Limits.FrameBytes)
                    throw new InvalidDataException("a frame is too long");
                if (next >= 0x80)
                    continue;
                if (end - at < size)
                    break;
                (frame, start) = (input.AsMemory(at, size), at + size);
                return true;
            }
            return false;
        }
    }
}
