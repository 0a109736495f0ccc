import init, { answer, rehearse } from "toolvet-checker";
import { serveRequests } from "./serve-requests.ts";

serveRequests(init, answer, rehearse);
