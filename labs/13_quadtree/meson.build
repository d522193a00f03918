lab_programs += {'quadtree': {'folder': '13_quadtree', 'sources': files('main.cu')}}
