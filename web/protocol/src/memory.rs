/// Smaller and faster than the default. Every program of the page links this crate, so all of them get it.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Memory grows faster in one step than in the hundreds that a long list would take.
pub fn make_room_for(texts: &[String]) {
    let room = texts.iter().map(String::len).sum::<usize>().min(8 << 20) * 12;
    drop(std::hint::black_box(Vec::<u8>::with_capacity(room)));
}
