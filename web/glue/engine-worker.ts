import init, { answer } from "toolvet-engine";
import { serveRequests } from "./serve-requests.ts";

serveRequests(init, answer);
