//! The real editor, with no window, on a thread of its own. It takes a step only when told to.

mod widgets;

use crate::scratch;
use fyrox::{
    core::{
        algebra::Vector2,
        parking_lot::{Mutex, MutexGuard},
    },
    engine::ApplicationLoopController,
    scene::graph::Graph,
};
use fyrox_impacts::RegistryData;
use fyroxed_base::{
    plugin::EditorPlugin, scene::GameScene, settings::Settings, Editor, StartupData,
};
use std::{
    fmt::Debug,
    fs,
    path::Path,
    sync::mpsc::{channel, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

const PATIENCE: Duration = Duration::from_secs(60);

enum Order {
    Run(Box<dyn FnOnce(&mut Editor) + Send>),
    Step,
}

struct Remote(Receiver<Order>);

impl EditorPlugin for Remote {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        while !controller.exiting() {
            match self.0.recv() {
                Ok(Order::Run(action)) => action(editor),
                Ok(Order::Step) => return,
                Err(_) => controller.exit(),
            }
        }
    }
}

pub struct Desk {
    running: Option<(Sender<Order>, JoinHandle<()>)>,
    /// The editor's project is the working directory, so a process has one desk at a time.
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub const REGISTRY: &'static str = executor::STARTER_REGISTRY;

    /// The range, with the starter registry.
    pub fn starter() -> Self {
        Self::prepared(|| ())
    }

    /// The range, with a registry of this text. `@/` stands for `data/impacts/`.
    pub fn with_registry(text: &str) -> Self {
        Self::prepared(|| fs::write(Self::REGISTRY, text.replace("@/", "data/impacts/")).unwrap())
    }

    /// `prepare` can change a fresh copy of the project before the editor starts.
    pub fn prepared(prepare: impl FnOnce()) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let mut desk = Self { running: None, _turn: TURN.lock() };
        scratch::enter();
        scratch::copy_data(Path::new("."));
        let _ = fs::remove_file("settings.ron");
        prepare();
        desk.start();
        desk
    }

    pub fn start(&mut self) {
        self.quit();
        let (orders, inbox) = channel();
        let run = move || {
            let mut settings = Settings::default();
            settings.windows.window_size = Vector2::new(1366.0, 768.0);
            let working_directory = std::env::current_dir().unwrap();
            let start = StartupData {
                working_directory,
                scenes: vec![executor::RANGE.into()],
                named_objects: false,
            };
            let mut editor = Editor::new_with_settings(Some(start), settings);
            fyrox_impacts_editor::install(&mut editor);
            editor.add_editor_plugin(Remote(inbox));
            editor.run_headless();
        };
        self.running =
            Some((orders, thread::Builder::new().stack_size(16 << 20).spawn(run).unwrap()));
        self.wait_for("the scene", |desk| desk.has_scene().then_some(()));
        self.steps(10);
    }

    pub fn quit(&mut self) {
        if let Some((orders, thread)) = self.running.take() {
            // Lets an editor that is exiting by itself finish its step.
            let _ = orders.send(Order::Step);
            drop(orders);
            assert!(thread.join().is_ok() || thread::panicking(), "the editor panicked");
        }
    }

    /// Runs `action` between two steps.
    pub fn with<R: Send + 'static>(
        &self,
        action: impl FnOnce(&mut Editor) -> R + Send + 'static,
    ) -> R {
        let (sender, result) = channel();
        self.order(Order::Run(Box::new(move |editor| sender.send(action(editor)).unwrap())));
        result.recv().expect("the editor is running")
    }

    pub fn steps(&self, count: usize) {
        (0..count).for_each(|_| self.order(Order::Step));
        self.with(|_| ());
    }

    pub fn has_scene(&self) -> bool {
        self.with(|editor| {
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().is_some()
        })
    }

    /// Runs `action` on the current scene.
    pub fn graph<R: Send + 'static>(
        &self,
        action: impl FnOnce(&mut Graph) -> R + Send + 'static,
    ) -> R {
        self.with(|editor| {
            let scene = editor
                .scenes
                .current_scene_controller_ref()
                .downcast_ref::<GameScene>()
                .unwrap()
                .scene;
            action(&mut editor.engine.scenes[scene].graph)
        })
    }

    #[track_caller]
    pub fn wait_for<R>(&self, what: &str, mut look: impl FnMut(&Self) -> Option<R>) -> R {
        let started = Instant::now();
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            assert!(started.elapsed() < PATIENCE, "waited in vain for {what}");
            thread::sleep(Duration::from_millis(5));
            self.steps(1);
        }
    }

    #[track_caller]
    pub fn wait_until<T: PartialEq<U> + Debug, U: Debug>(
        &self,
        look: impl Fn(&Self) -> T,
        expected: U,
    ) {
        let started = Instant::now();
        let is_over = || started.elapsed() > PATIENCE / 4;
        let last = self
            .wait_for("", |desk| Some(look(desk)).filter(|seen| *seen == expected || is_over()));
        assert_eq!(last, expected);
    }

    /// Waits for a part of the registry on disk to be as expected. The file must always be whole.
    #[track_caller]
    pub fn saved<T: PartialEq<U> + Debug, U: Debug>(
        &self,
        part: impl Fn(RegistryData) -> T,
        expected: U,
    ) {
        self.wait_until(
            |_| part(RegistryData::parse(fs::read(Self::REGISTRY).unwrap()).unwrap()),
            expected,
        );
    }

    fn order(&self, order: Order) {
        let (orders, _) = self.running.as_ref().expect("the editor is started");
        orders.send(order).expect("the editor is running");
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.quit();
    }
}
