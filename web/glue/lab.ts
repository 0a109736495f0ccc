export function openLab(..._: unknown[]) { return () => {}; }
