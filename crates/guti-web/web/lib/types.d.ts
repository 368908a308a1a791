// Short names for the API's types, which `npm run check` derives from its OpenAPI description.

import type { components, paths } from "../../../../target/web/api.js";

type Schemas = components["schemas"];
type JsonIn<T> = T extends { content: { "application/json": infer Json } } ? Json : Blob;
type Name<Method extends string> = {
  [Path in keyof paths]: paths[Path] extends Record<Method, object>
    ? Path extends `/api/${infer Rest}`
      ? Rest
      : never
    : never;
}[keyof paths];

export type Gettable = Name<"get">;
export type Postable = Name<"post">;
export type Got<N extends Gettable> = JsonIn<paths[`/api/${N}`]["get"]["responses"][200]>;
export type Sent<N extends Postable> = JsonIn<NonNullable<paths[`/api/${N}`]["post"]["requestBody"]>>;
export type Answer<N extends Postable> = JsonIn<paths[`/api/${N}`]["post"]["responses"][200]>;

export type Analysis = Schemas["Analysis"];
export type Advice = Schemas["Advice"];
export type Board = Schemas["Board"];
export type ComparedPoint = Schemas["ComparedPoint"];
export type DrawnLink = Schemas["DrawnLink"];
export type Evidence = Schemas["Evidence"];
export type FriendNews = Schemas["FriendNews"];
export type Ground = Schemas["Ground"];
export type Heading = Schemas["Heading"];
export type Hole = Schemas["Hole"];
export type HuntBoard = Schemas["HuntBoard"];
export type Import = Schemas["Import"];
export type ImportReport = Schemas["ImportReport"];
export type IndexEntry = Schemas["IndexEntry"];
export type Jobs = Schemas["Jobs"];
export type LastMove = Schemas["LastMove"];
export type Lesson = Schemas["Lesson"];
export type LessonStep = Schemas["LessonStep"];
export type ListedReport = Schemas["ListedReport"];
export type MappedGame = Schemas["MappedGame"];
export type Outline = Schemas["Outline"];
export type Period = Schemas["Period"];
export type Place = Schemas["Place"];
export type Point = Schemas["Point"];
export type Puzzle = Schemas["Puzzle"];
export type Proposal = Schemas["Proposal"];
export type ReadRecord = Schemas["ReadRecord"];
export type RecordText = Schemas["RecordText"];
export type Question = Schemas["Question"];
export type RecordPage = Schemas["RecordPage"];
export type Region = Schemas["Region"];
export type Relative = Schemas["Relative"];
export type Remark = Schemas["Remark"];
export type Rules = Schemas["RulesInWords"];
export type SavedGame = Schemas["SavedGame"];
export type Selection = Schemas["Selection"];
export type Settings = Schemas["Settings"];
export type Side = Schemas["Side"];
export type SowingBoard = Schemas["SowingBoard"];
export type Step = Schemas["Step"];
export type StudyDesign = Schemas["StudyDesign"];
export type StudyStatus = Schemas["StudyStatus"];
export type TableStatus = Schemas["TableStatus"];
export type Verdict = Schemas["Verdict"];
export type View = Schemas["View"];

export type Children = import("preact").ComponentChildren;
export type XY = { x: number; y: number };
