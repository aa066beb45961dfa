import assert from "node:assert/strict";
import {
  ONE_FILE,
  SAMPLE,
  city,
  download,
  largeTable,
  pageTest,
  press,
  results,
  settled,
  share,
  study,
  withoutTimings,
} from "./support.js";

const table = city.split("\n").slice(0, 201).join("\n").replace("000002", "SECRET-ID");
const fragment = (link) => link.slice(link.indexOf("#"));

async function studied(open, address = "#/areas?seed=5") {
  const page = await open(address);
  await study(page, table, "mine.csv");
  return [page, withoutTimings(await results(page))];
}

pageTest(
  "a link to built-in data has a QR code and gives the same numbers, unless it is cut",
  async (open) => {
    const page = await open(`${SAMPLE}&seed=3`);
    const link = await share(page);
    assert.ok(
      link.startsWith("http") && link.endsWith("&sample=city&seed=3") && (await page.isVisible(".qr")),
    );
    assert.equal(await page.locator("[name=include-data]").count(), 0);
    const other = await open(fragment(link));
    assert.deepEqual((await results(other)).rows, (await results(page)).rows);
    assert.match(await other.innerText("main"), /same numbers as were recorded/);
    const cut = await open(fragment(link).slice(0, -7));
    assert.match(await cut.innerText("[role=alert]"), /The link is cut short or altered/);
  },
);

pageTest("the default link to one's own file is a summary, which the same file restores", async (open) => {
  const [page, file] = await studied(open);
  const link = await share(page);
  assert.ok(link.length < 2000 && !(await page.isChecked("[name=include-data]")));
  const other = await open(fragment(link));
  assert.equal(await other.innerText("h1"), await page.innerText("h1"));
  assert.match(await other.innerText("main"), /read-only[^]*seed = 5/);
  await study(other, table, "renamed.csv");
  assert.deepEqual(withoutTimings(await results(other)), file);
  const third = await open(fragment(link));
  await study(third, city);
  assert.match(await third.innerText(".notice"), /not the file that the link was made from/);
});

pageTest("a link with the data reopens everything, in the one file too", async (open) => {
  const [page, file] = await studied(open);
  const link = await share(page, true);
  assert.match(await page.innerText(".share"), /holds your 1 file in full[^]*characters long/);
  const other = await open("#/", { base: ONE_FILE });
  await other.fill("[name=open-link]", `<${link.slice(0, 70)} ${link.slice(70)}>`);
  assert.equal(await press(other, "Open"), "done");
  assert.deepEqual(withoutTimings(await results(other)), file);
});

pageTest("past what a link can hold, the saved study is offered", async (open) => {
  const page = await open("#/areas?trees=1&folds=3");
  let count = 0;
  await study(
    page,
    largeTable(50).replace(/\d$/gm, () => (count = (count * 7919 + 13) % 99991)),
  );
  await share(page);
  await page.check("[name=include-data]");
  await page.getByText("Save the study, and send that file").waitFor();
  assert.equal(await page.locator("[name=link]").count(), 0);
});

pageTest("a saved study opens by a drop", async (open) => {
  const [page, file] = await studied(open, "#/areas?seed=5&qualified=6");
  const [saved, other] = [await download(page, "[data-action=save-study]"), await open("#/grid")];
  assert.equal(await study(other, saved.subarray(0, -9), "cut.losslab"), "error");
  assert.equal(await study(other, saved, "study.losslab"), "done");
  assert.deepEqual(withoutTimings(await results(other)), file);
});

pageTest("a reload keeps the study until its file is erased", async (open) => {
  const [page, file] = await studied(open);
  await page.reload();
  assert.equal(await settled(page), "done");
  assert.deepEqual(withoutTimings(await results(page)), file);
  await press(page, "Stored in this browser");
  assert.match(await page.innerText(".stored li"), /^mine\.csv/);
  await page.click("[data-action=erase]");
  await page.getByText("No file is stored.").waitFor();
  await page.reload();
  assert.equal(await settled(page), "idle");
});

const REFUSALS = {
  forbidden: () => {
    for (const name of ["indexedDB", "sessionStorage"])
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
};

for (const [how, setUp] of Object.entries(REFUSALS)) {
  pageTest(`the page works where storage is ${how}`, async (open) => {
    const page = await open("#/areas", { setUp });
    assert.equal(await study(page, table), "done");
    await page.reload();
    assert.equal(await settled(page), "idle");
  });
}

pageTest("a file that was stored as an array of bytes still opens", async (open) => {
  const page = await open("#/areas");
  await study(page, table);
  await page.evaluate(async (text) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("losslab", 1)))
      .transaction("files", "readwrite")
      .objectStore("files");
    await done(
      store.put(
        [{ name: "old.csv", bytes: new TextEncoder().encode(text) }],
        sessionStorage["losslab areas"],
      ),
    );
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  }, city);
  await page.reload();
  assert.equal(await settled(page), "done");
  assert.deepEqual([await page.textContent(".source"), (await results(page)).rows.length], ["old.csv", 1434]);
});

pageTest("a file of several pieces is stored whole", async (open) => {
  const page = await open("#/areas?folds=3");
  assert.equal(await study(page, largeTable(80)), "done");
  const before = withoutTimings(await results(page));
  await page.reload();
  await settled(page);
  assert.deepEqual(withoutTimings(await results(page)), before);
});
