use super::{walker::Gait, weapons::WEAPONS};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment as Across, Orientation, Thickness, UiContainer, UiNode,
        UserInterface, VerticalAlignment as Down,
    },
    scene::Scene,
};
use fyrox_impacts::{DecalKind, Impacts, PoolStats, Resolution, SceneImpacts, Skip};

const INK: Color = Color::opaque(235, 235, 235);
const DIM: Color = Color::opaque(165, 170, 175);
const CHOSEN: Color = Color::opaque(255, 200, 80);
const ALARM: Color = Color::opaque(255, 130, 110);
const SHADE: Color = Color::from_rgba(12, 14, 18, 190);
const MOST_POOL_ROWS: usize = 16;
const CONTROLS: &str = "Click: shoot    Mouse or arrows: look    WASD: move    Shift: run    \
                        Space: jump    C: clear    Esc: free the mouse    F:";

/// What only the session knows.
pub(super) struct Readout {
    pub weapon: usize,
    pub gait: Gait,
    /// `None` if the crosshair is on nothing.
    pub aimed_at: Option<Result<Resolution, Skip>>,
    pub last_skip: Option<Skip>,
}

/// Columns of text, one widget each.
struct Table<const COLUMNS: usize>([Handle<Text>; COLUMNS]);

pub(super) struct Hud {
    ui: Handle<UserInterface>,
    surface: Handle<Text>,
    details: Handle<Text>,
    problem: Handle<Text>,
    stages: Table<4>,
    pools: Table<5>,
    weapons: [Handle<Text>; WEAPONS.len()],
    controls: Handle<Text>,
}

impl Hud {
    pub fn new(interfaces: &mut UiContainer) -> Self {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let ctx = &mut ui.build_ctx();
        let wrapped = |ctx: &mut BuildContext, size, color| {
            label(WidgetBuilder::new().with_width(400.0), size, color)
                .with_wrap(WrapMode::Word)
                .build(ctx)
        };
        let (surface, details, problem) =
            (wrapped(ctx, 22.0, CHOSEN), wrapped(ctx, 15.0, INK), wrapped(ctx, 15.0, ALARM));
        let ((stages, stages_row), (pools, pools_row)) = (Table::new(ctx), Table::new(ctx));
        let weapons = std::array::from_fn(|index| {
            let spaced = WidgetBuilder::new().with_margin(Thickness::left_right(12.0));
            label(spaced, 18.0, DIM)
                .with_text(format!("{} {}", index + 1, WEAPONS[index].class))
                .build(ctx)
        });
        let centred = || WidgetBuilder::new().with_horizontal_alignment(Across::Center);
        let controls = label(centred().with_margin(Thickness::top(4.0)), 14.0, DIM).build(ctx);
        let weapons_row =
            stack(ctx, centred(), Orientation::Horizontal, weapons.map(Handle::to_base));
        let dot = centred().with_vertical_alignment(Down::Center).with_width(6.0).with_height(6.0);
        let dot = dot
            .with_background(Brush::Solid(INK).into())
            .with_foreground(Brush::Solid(Color::BLACK).into());

        let parts = [
            panel(ctx, Across::Left, Down::Top, [surface, details, problem].map(Handle::to_base)),
            panel(ctx, Across::Right, Down::Top, [stages_row, pools_row]),
            panel(ctx, Across::Center, Down::Bottom, [weapons_row, controls.to_base()]),
            BorderBuilder::new(dot).build(ctx).to_base(),
        ];
        let grid = GridBuilder::new(WidgetBuilder::new().with_children(parts));
        let grid = grid.add_row(Row::stretch()).add_column(Column::stretch()).build(ctx);
        ScreenBuilder::new(WidgetBuilder::new().with_child(grid)).build(ctx);
        Self { ui: interfaces.add(ui), surface, details, problem, stages, pools, weapons, controls }
    }

    pub fn show(
        &self,
        interfaces: &UiContainer,
        readout: &Readout,
        scene: &mut Scene,
        impacts: &Impacts,
        resources: &ResourceManager,
    ) {
        let ui = &interfaces[self.ui];
        let (surface, why) = match &readout.aimed_at {
            Some(Ok(found)) => (&*found.surface, format!("Why: {}", found.explain(&scene.graph))),
            Some(Err(reason)) => ("no surface", reason.to_string()),
            None => ("nothing", "the crosshair is on no collider".to_owned()),
        };
        let last_skip =
            readout.last_skip.map_or("none yet".to_owned(), |reason| reason.to_string());
        write(ui, self.surface, surface.to_owned());
        write(ui, self.details, format!("{why}\nLast skipped decal: {last_skip}"));

        let problem = impacts.system().and_then(|system| {
            system
                .registry_error()
                .or(system.problems().last().map(String::as_str))
                .map(str::to_owned)
        });
        ui.send(self.problem, WidgetMessage::Visibility(problem.is_some()));
        write(ui, self.problem, problem.unwrap_or_default());

        impacts.with(scene, |impacts| {
            self.stages.show(ui, ["", "active", "weathered", "fading"], stage_rows(impacts));
            let mut rows: Vec<_> = impacts.pools().iter().map(|p| pool_row(p, resources)).collect();
            rows.sort();
            rows.truncate(MOST_POOL_ROWS);
            self.pools.show(ui, ["pool", "idle", "in use", "peak", "misses"], rows);
        });
        for (index, &weapon) in self.weapons.iter().enumerate() {
            let color = if index == readout.weapon { CHOSEN } else { DIM };
            ui.send(weapon, WidgetMessage::Foreground(Brush::Solid(color).into()));
        }
        let other_gait = if readout.gait == Gait::Walking { "fly" } else { "walk" };
        write(ui, self.controls, format!("{CONTROLS} {other_gait}"));
    }
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    fn new(ctx: &mut BuildContext) -> (Self, Handle<UiNode>) {
        let columns = std::array::from_fn(|index| {
            let (width, side) = match index {
                0 => (110.0, Across::Left),
                _ => (240.0 / (COLUMNS - 1) as f32, Across::Right),
            };
            label(WidgetBuilder::new().with_width(width), 14.0, INK)
                .with_horizontal_text_alignment(side)
                .build(ctx)
        });
        let spaced = WidgetBuilder::new().with_margin(Thickness::top_bottom(3.0));
        (Self(columns), stack(ctx, spaced, Orientation::Horizontal, columns.map(Handle::to_base)))
    }

    fn show(
        &self,
        ui: &UserInterface,
        titles: [&str; COLUMNS],
        rows: impl IntoIterator<Item = [String; COLUMNS]>,
    ) {
        let mut columns = titles.map(|title| format!("{title:1}"));
        for row in rows {
            columns.iter_mut().zip(row).for_each(|(column, cell)| *column += &format!("\n{cell}"));
        }
        self.0.into_iter().zip(columns).for_each(|(widget, column)| write(ui, widget, column));
    }
}

fn stage_rows(impacts: &SceneImpacts) -> [[String; 4]; 2] {
    [("decals", DecalKind::Impact), ("footprints", DecalKind::Footprint)].map(|(name, kind)| {
        let counts = impacts.counts(kind);
        [
            name.to_owned(),
            counts.active.to_string(),
            counts.weathered.to_string(),
            counts.fading.to_string(),
        ]
    })
}

fn pool_row(pool: &PoolStats, resources: &ResourceManager) -> [String; 5] {
    let path = resources.resource_path(&pool.prefab).unwrap_or_default();
    let name = path.file_stem().unwrap_or_default().to_string_lossy().chars().take(14).collect();
    let [idle, in_use, peak, misses] =
        [pool.idle, pool.in_use, pool.peak, pool.misses].map(|n| n.to_string());
    [name, idle, in_use, peak, misses]
}

/// As plain text, never as markup: names come from the user's files.
fn write(ui: &UserInterface, widget: Handle<Text>, text: String) {
    ui.send(widget, TextMessage::Text(text));
}

fn label(widget: WidgetBuilder, size: f32, color: Color) -> TextBuilder {
    TextBuilder::new(widget.with_foreground(Brush::Solid(color).into())).with_font_size(size.into())
}

fn stack(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    orientation: Orientation,
    children: impl IntoIterator<Item = Handle<UiNode>>,
) -> Handle<UiNode> {
    StackPanelBuilder::new(widget.with_children(children))
        .with_orientation(orientation)
        .build(ctx)
        .to_base()
}

fn panel(
    ctx: &mut BuildContext,
    across: Across,
    down: Down,
    children: impl IntoIterator<Item = Handle<UiNode>>,
) -> Handle<UiNode> {
    let padded = WidgetBuilder::new().with_margin(Thickness::uniform(8.0));
    let widget = WidgetBuilder::new()
        .with_child(stack(ctx, padded, Orientation::Vertical, children))
        .with_horizontal_alignment(across)
        .with_vertical_alignment(down)
        .with_margin(Thickness::uniform(10.0))
        .with_background(Brush::Solid(SHADE).into());
    BorderBuilder::new(widget).with_stroke_thickness(Thickness::zero().into()).build(ctx).to_base()
}
