use std::io::{Cursor, Write};

use rust_xlsxwriter::Workbook;

use crate::{Run, run_in};

const EXPECTED: &str =
    "name\troll\ttn\texact\nÉpée, fine\t4k3\t15\t0.8466\n\tmax(d2,d2)\t2\t0.75\n";

fn read(bytes: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rolls"), bytes).unwrap();
    run_in(
        folder.path(),
        "odds --from rolls --tn 2 --method exact --columns name,roll,tn,exact --format tsv",
    )
}

fn workbook(fill: impl FnOnce(&mut rust_xlsxwriter::Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "A cover sheet").unwrap();
    fill(workbook.add_worksheet());
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = "name,roll,tn\n\"Épée, fine\",4k3,15\n,\"max(d2,d2)\",\n";
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        "Weapons; and more;;\n\n TN ;Notes;ROLL;Name\n15,0;x;4k3 ; Épée, fine\n;;;\n\n;;max(d2,d2);".to_owned(),
        "sep=|\nroll|name|tn\n4k3|Épée, fine|15.0\nroll|name|tn\nmax(d2,d2)\n".to_owned(),
        "Roll\nname\troll\ttn\nÉpée, fine\t4k3 vs 15\n# a comment\n\tmax(d2,d2)\n".to_owned(),
        "name, roll, tn\n \"Épée, fine\", 4k3, \"15,00\"\n, \"max(d2,d2)\",\n".to_owned(),
    ];
    let utf16 = |bom: &str, order: fn(u16) -> [u8; 2]| {
        format!("{bom}{clean}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let encoded = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        encoding_rs::WINDOWS_1252.encode(clean).0.to_vec(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(read(&bytes).ok(), EXPECTED, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_lone_column_keeps_its_commas() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("r.csv"), "roll\nmax(d2,d2)\n").unwrap();
    assert!(
        run_in(folder.path(), "odds --from r.csv --tn 2 --format csv")
            .ok()
            .starts_with("roll,read_as,")
    );
    assert!(
        run_in(folder.path(), "odds --from r.csv --out r.csv").refused().contains("would be lost")
    );
}

#[test]
fn a_workbook_with_a_far_off_cell_reads_like_a_clean_one() {
    let bytes = workbook(|sheet| {
        sheet.write(0, 2, "Title").unwrap().write_row(2, 2, ["Name", "Roll", "TN"]).unwrap();
        sheet
            .write_row(3, 2, ["Épée, fine", "4k3"])
            .unwrap()
            .write(3, 4, 15.0)
            .unwrap()
            .write(5, 3, "max(d2,d2)")
            .unwrap();
        sheet.write(1_048_575, 16_383, "stray").unwrap();
    });
    assert_eq!(read(&bytes).ok(), EXPECTED);
}

#[test]
fn a_bad_cell_is_named_by_row_and_column() {
    for (text, place) in [
        ("Title\n\nname,roll,tn\n\"a\nb\",4k3,15\n\nc,4k,15\n", "row 6, column B (roll)"),
        ("roll;tn\n4k3;15,5\n", "row 2, column B (tn)"),
        ("roll;tn\n4k3;1,000\n", "could be 1 or 1000"),
        ("roll,tn\n4k3,15,5\n", "row 2 has more cells"),
        ("roll,tn,name\n4k3,15,5,Axe\n", "row 2 has more cells"),
        ("name,roll,tn\nSword,,15\n", "row 2, column B (roll): the cell is empty"),
        ("roll,tn\n4k3 vs 10,15\n", "row 2, column A"),
        ("roll,tn,TN\n", "row 1, column C"),
        ("name,roll\n\"Sword,4k3\nAxe,5k2\n", "line 2 is never closed"),
        ("dice,tn\n4k3,15\n", "no column is headed"),
        ("roll\n", "no rolls"),
    ] {
        assert!(
            read(text.as_bytes()).refused().contains(place),
            "{text}: {}",
            read(text.as_bytes()).err
        );
    }
    let bytes = workbook(|sheet| _ = sheet.write_column(0, 27, ["roll", "4k"]).unwrap());
    assert!(read(&bytes).refused().contains("row 2, column AB"));
}

#[test]
fn a_file_that_is_or_unpacks_too_large_is_refused() {
    assert!(read(&vec![b'\n'; (10 << 20) + 1]).refused().contains("10 MB"));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 7 << 20]).unwrap();
    assert!(read(&archive.finish().unwrap().into_inner()).refused().contains("unpacks"));
    assert!(read(b"PK\x03\x04 and no more").refused().contains("not an xlsx"));
}
