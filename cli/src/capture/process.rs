//! A child process that takes all its own children with it when it goes.

use std::io;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU32, Ordering};

/// The process that is running, or 0. Servers are asked one at a time.
static RUNNING: AtomicU32 = AtomicU32::new(0);

pub struct Family(pub Child);

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // In a group of its own the child misses the terminal's Ctrl+C, so that is passed on by hand.
        let _ = ctrlc::set_handler(|| {
            kill(RUNNING.swap(0, Ordering::SeqCst));
            std::process::exit(130);
        });
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        RUNNING.store(child.id(), Ordering::SeqCst);
        Ok(Self(child))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Its input is closed by now. A moment's grace lets a wrapper such as `docker run` clean up.
        for _ in 0..50 {
            if !matches!(self.0.try_wait(), Ok(None)) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        kill(RUNNING.swap(0, Ordering::SeqCst));
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
fn kill(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(id as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill(id: u32) {
    if id != 0 {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
    }
}
