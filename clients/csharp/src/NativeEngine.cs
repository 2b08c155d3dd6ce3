using System;
using System.Runtime.InteropServices;
using System.Text;
using Affect.V1;

namespace Affect
{
    /// <summary>
    /// The engine of affect/engine.h, for one thread at a time. It never calls managed code and has no
    /// thread, so a finalizer can close it while its domain unloads.
    /// </summary>
    internal sealed class NativeEngine : SafeHandle
    {
        private const string Library = "affect";
        private const int ErrorBytes = 4096;

        public NativeEngine()
            : base(IntPtr.Zero, ownsHandle: true)
        {
            try
            {
                SetHandle(af_engine_open());
            }
            catch (Exception failure) when (
                failure is DllNotFoundException or EntryPointNotFoundException or BadImageFormatException)
            {
                throw new AffectException(
                    Code.Unavailable,
                    "the server \"local\" needs the native library of this release: affect.dll on Windows, or " +
                    "libaffect.so on Linux. Put it and the libraries that it needs beside the program, or among " +
                    $"Unity's plugins. {failure.GetType().Name}: {failure.Message}");
            }
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Until it has work, or bytes to read: 0 is now, and -1 never.</summary>
        public int IdleMs => af_engine_idle_ms(this);

        public void Write(ReadOnlySpan<byte> bytes) =>
            af_engine_write(this, ref MemoryMarshal.GetReference(bytes), (UIntPtr)bytes.Length);

        /// <summary>A budget of 0 is no limit.</summary>
        public void Work(uint budgetUs) => af_engine_work(this, budgetUs);

        public int Read(Span<byte> room) =>
            (int)af_engine_read(this, ref MemoryMarshal.GetReference(room), (UIntPtr)room.Length);

        public void ApplyText(string text)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text), error = new byte[ErrorBytes];
            Check(af_engine_apply_text(this, bytes, (UIntPtr)bytes.Length, error, (UIntPtr)error.Length), error);
        }

        public byte[] SaveAll()
        {
            byte[] save = new byte[checked((int)af_engine_save_all(this, out var bytes))];
            if (save.Length > 0)
                Marshal.Copy(bytes, save, 0, save.Length);
            GC.KeepAlive(this); // The bytes were its own.
            return save;
        }

        public void LoadAll(ReadOnlySpan<byte> save)
        {
            byte[] error = new byte[ErrorBytes];
            ref byte first = ref MemoryMarshal.GetReference(save);
            Check(af_engine_load_all(this, ref first, (UIntPtr)save.Length, error, (UIntPtr)error.Length), error);
        }

        protected override bool ReleaseHandle()
        {
            af_engine_close(handle);
            return true;
        }

        private static void Check(bool succeeded, byte[] error)
        {
            if (!succeeded)
                throw new AffectException(Code.Invalid, Encoding.UTF8.GetString(error).Split('\0')[0]);
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr af_engine_open();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void af_engine_close(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void af_engine_write(NativeEngine engine, ref byte bytes, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void af_engine_work(NativeEngine engine, uint budgetUs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern UIntPtr af_engine_read(NativeEngine engine, ref byte bytes, UIntPtr capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int af_engine_idle_ms(NativeEngine engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)]
        private static extern bool af_engine_apply_text(
            NativeEngine engine, byte[] text, UIntPtr size, [Out] byte[] error, UIntPtr errorCapacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern UIntPtr af_engine_save_all(NativeEngine engine, out IntPtr bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)]
        private static extern bool af_engine_load_all(
            NativeEngine engine, ref byte bytes, UIntPtr size, [Out] byte[] error, UIntPtr errorCapacity);
    }
}
