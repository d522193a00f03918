lab_programs += {'scan': {'folder': 'f6_scan', 'sources': files('main.cu')}}
